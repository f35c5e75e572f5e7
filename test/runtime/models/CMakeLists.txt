# Checks that a model holds with the given macros, and fails without each step.
function(fj_model name model)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WITH;WITHOUT")
  set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/${model} ${arg_WITH})
  fj_test(model.${name} ${check} holds ${input})
  foreach(step IN LISTS arg_WITHOUT)
    fj_test(model.${name}.WITHOUT_${step} ${check} fails ${input} WITHOUT_${step})
  endforeach()
endfunction()

fj_model(deque deque.pml
  WITHOUT PROCESS_BARRIER REVOCATION FENCE_IN_SHARED_POP RACE_FOR_LAST_JOB
          LAP_ON_BIAS COPY_ON_GROWTH)
fj_model(latch latch.pml
  WITHOUT RING_COUNT LOOK_AFTER_REQUEST)
fj_model(group group.pml
  WITHOUT ANNOUNCEMENT PROCESS_BARRIER)
fj_model(sleep.watchers sleep.pml
  WITH WORKERS=3 FORKS=2 JOINS=1 INVOKES=1 POSTS=0 FENCED COARSE
  WITHOUT WAKE_BY_WATCHER)
fj_model(sleep.joins sleep.pml
  WITH WORKERS=3 FORKS=2 JOINS=2 INVOKES=0 POSTS=0 BUSY FENCED COARSE
  WITHOUT WAKING_JOINERS WAKE_AFTER_JOIN)
fj_model(sleep.callers sleep.pml
  WITH WORKERS=2 FORKS=2 JOINS=0 INVOKES=2 POSTS=0
  WITHOUT FENCING_PUSHES PROCESS_BARRIER LOOK_AFTER_WITHDRAWAL WAKE_IF_BORROWED)
fj_model(sleep.posts sleep.pml
  WITH WORKERS=2 FORKS=0 JOINS=0 INVOKES=1 POSTS=2
  WITHOUT LAST_LOOK WAKE_BY_BORROWER)
fj_model(sleep.pushes sleep.pml
  WITH WORKERS=2 FORKS=2 JOINS=1 INVOKES=1 POSTS=0
  WITHOUT FENCE_IN_PUSH)
