add_library(forkjoin-pools STATIC
  Path.cpp Locals.cpp DataFlow.cpp FlowWalk.cpp Workers.cpp Signature.cpp
  Inference.cpp Pools.cpp)
target_link_libraries(forkjoin-pools PUBLIC forkjoin-facts)
