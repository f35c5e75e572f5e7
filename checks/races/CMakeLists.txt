add_library(forkjoin-races STATIC
  AccessIndex.cpp Decisions.cpp Excuses.cpp Exclusion.cpp Keys.cpp Lanes.cpp Laziness.cpp Lifetimes.cpp
  Order.cpp Overlap.cpp Pairs.cpp Races.cpp Teams.cpp)
target_link_libraries(forkjoin-races PUBLIC forkjoin-trace)
