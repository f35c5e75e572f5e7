add_library(forkjoin-rules STATIC
  Advice.cpp Checks.cpp Explanation.cpp Finding.cpp Reporter.cpp Review.cpp RootReview.cpp
  Settings.cpp Wording.cpp Questions.cpp
  ProgramReporter.cpp
  BlockingCall.cpp CheckThenAct.cpp InconsistentLock.cpp
  CommonPool.cpp DanglingCapture.cpp EscapingException.cpp
  FalseSharing.cpp ForkForkJoin.cpp LockAcrossJoin.cpp LoggingInTask.cpp
  MissingThreshold.cpp NestedParallelism.cpp NonAssociativeCombine.cpp
  OverlappingAccess.cpp PoolInHotPath.cpp RangeSplit.cpp SharedAccumulator.cpp
  UnboundedWait.cpp UnjoinedTask.cpp)
target_link_libraries(forkjoin-rules PUBLIC forkjoin-discipline forkjoin-model)
