add_library(forkjoin-trace STATIC
  Term.cpp Arithmetic.cpp AccessPath.cpp Trace.cpp
  Memory.cpp Summaries.cpp Tracer.cpp
  Calls.cpp Control.cpp Forks.cpp Joins.cpp Library.cpp Loops.cpp OpenMP.cpp
  ParallelLoops.cpp Values.cpp
  Witness.cpp Histogram.cpp Collision.cpp Exclusion.cpp Races.cpp
  Lifetimes.cpp Recursion.cpp)
target_link_libraries(forkjoin-trace PUBLIC forkjoin-facts)
