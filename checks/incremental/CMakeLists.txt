add_library(forkjoin-incremental STATIC Dependencies.cpp Packing.cpp ReviewCache.cpp)
target_link_libraries(forkjoin-incremental PUBLIC forkjoin-rules)
