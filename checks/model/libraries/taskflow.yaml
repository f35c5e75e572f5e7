# Taskflow 4.0, and the names that 3.x had for the same things.
version: 1
library: Taskflow
steals: true
namespaces: [tf]
words:
  reduce: tf::Taskflow::transform_reduce
  parallel-for: tf::Taskflow::for_each_index
  join: wait

types:
  - {names: [tf::Executor], role: pool}
  - {names: [tf::Task, tf::AsyncTask], role: view}
  - {names: [tf::IndexRange, tf::IndexRanges], role: range}
  - {names: [tf::Runtime, tf::TaskGroup, tf::Semaphore], role: thread-safe}

functions:
  - {classes: [tf::FlowBuilder], names: [emplace], role: fork, subject: receiver, deferred: true}
  - classes: [tf::FlowBuilder]
    names: [placeholder, composed_of]
    role: fork
    subject: receiver
    body: none
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [for_each]
    role: parallel-for
    subject: receiver
    first: 1
    last: 2
    body: 3
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [for_each_index]
    role: parallel-for
    subject: receiver
    first: 1
    last: 2
    step: 3
    body: 4
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [for_each_by_index]
    role: parallel-for
    subject: receiver
    first: 1
    body: 2
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [transform]
    when: {arity: 6}
    role: parallel-for
    subject: receiver
    first: 1
    last: 2
    outputs: [4]
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [transform]
    role: parallel-for
    subject: receiver
    first: 1
    last: 2
    outputs: [3]
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [find_if, find_if_not]
    role: parallel-for
    subject: receiver
    first: 1
    last: 2
    outputs: [3]
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [min_element, max_element]
    role: parallel-for
    subject: receiver
    outputs: [3]
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [sort]
    role: parallel-for
    subject: receiver
    outputs: [1]
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [reduce]
    role: parallel-reduce
    subject: receiver
    first: 1
    last: 2
    outputs: [3]
    combine: 4
    body: none
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [reduce_by_index]
    role: parallel-reduce
    subject: receiver
    first: 1
    outputs: [2]
    body: 3
    combine: 4
    deferred: true
  # Over two sequences, counting the partitioner.
  - classes: [tf::FlowBuilder]
    names: [transform_reduce]
    when: {arity: 7}
    role: parallel-reduce
    subject: receiver
    first: 1
    last: 2
    outputs: [4]
    combine: 5
    body: 6
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [transform_reduce, inclusive_scan, transform_inclusive_scan]
    role: parallel-reduce
    subject: receiver
    first: 1
    last: 2
    outputs: [3]
    combine: 4
    deferred: true
  - classes: [tf::FlowBuilder]
    names: [exclusive_scan, transform_exclusive_scan]
    role: parallel-reduce
    subject: receiver
    first: 1
    last: 2
    outputs: [3]
    combine: 5
    deferred: true

  - {classes: [tf::Task], names: [work], role: continuation, subject: receiver, returns: receiver}
  - {classes: [tf::Task], names: [precede], role: precedes, returns: receiver}
  - {classes: [tf::Task], names: [succeed], role: succeeds, returns: receiver}
  - {classes: [tf::Task], names: [acquire, release], role: orders, returns: receiver}
  - {classes: [tf::Task], names: [name, data], when: {arity: 1}, role: forwards}
  - {classes: [tf::FlowBuilder], names: [linearize], role: orders}
  - {classes: [tf::Taskflow], names: [for_each_task], role: orders}

  - {classes: [tf::Executor], names: [run, run_n, run_until], role: run-graph, subject: 1}
  - classes: [tf::Executor, tf::Runtime]
    names: [corun, run_and_wait]
    when: {arity: 1}
    role: run-graph
    subject: 1
    waits: true
  - {classes: [tf::Subflow], names: [join], role: run-graph, waits: true}
  - {classes: [tf::Subflow], names: [detach], role: detach}
  - {classes: [tf::Executor], names: [corun_until, loop_until], role: calls-until-ready}
  - {classes: [tf::Executor], names: [wait_for_all, destructor], role: join, blocks: future}

  - {classes: [tf::Executor], names: [async, silent_async], role: fork}
  - classes: [tf::Executor]
    names: [dependent_async, silent_dependent_async]
    role: continuation
    subject: receiver
    dependent: true
  - classes: [tf::Runtime, tf::Subflow]
    names: [async, silent_async]
    role: fork
    subject: receiver
  - classes: [tf::TaskGroup]
    names: [async, silent_async]
    role: fork
    subject: receiver
    on-drop: fails
  - classes: [tf::Runtime, tf::TaskGroup]
    names: [dependent_async, silent_dependent_async]
    role: continuation
    subject: receiver
    dependent: true
  - {classes: [tf::Runtime, tf::TaskGroup], names: [corun, corun_all, join], role: join}
  - {classes: [tf::Executor], names: [this_worker_id], role: worker-index}
  - {classes: [tf::Executor], names: [num_workers], role: worker-count}
  - {classes: [tf::Worker, tf::WorkerView], names: [id], role: worker-index}
