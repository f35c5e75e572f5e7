add_library(forkjoin-trace STATIC
  Task.cpp Trace.cpp TracePrinter.cpp Machine.cpp Interpreter.cpp CallPolicy.cpp
  Evaluator.cpp Accesses.cpp Variables.cpp Branches.cpp Jumps.cpp Loops.cpp Fills.cpp
  Calls.cpp Callables.cpp Dispatch.cpp Replay.cpp
  LibraryCall.cpp Library.cpp Locks.cpp Signals.cpp Waits.cpp Streams.cpp
  Forks.cpp OwnPools.cpp Graphs.cpp Handles.cpp ParallelLoops.cpp OpenMP.cpp Dependences.cpp
  Condense.cpp Summaries.cpp Tracer.cpp Recursion.cpp)
target_link_libraries(forkjoin-trace PUBLIC forkjoin-summary forkjoin-model)
