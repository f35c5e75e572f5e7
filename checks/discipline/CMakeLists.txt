add_library(forkjoin-discipline STATIC Course.cpp Data.cpp Discipline.cpp Entries.cpp Uses.cpp)
target_link_libraries(forkjoin-discipline PUBLIC forkjoin-races)
