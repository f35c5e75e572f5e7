# oneTBB. Its public names are using-declarations, and rows name what they refer to: so
# tbb::flow::graph is tbb::graph here, and tbb::this_task_arena::isolate is tbb::isolate.
version: 1
library: oneTBB
steals: true
namespaces: [tbb]
hidden-namespaces: [detail, d0, d1, d2, d3, r1]
words:
  reduce: tbb::parallel_reduce
  parallel-for: tbb::parallel_for
  flatten: tbb::blocked_range2d
  run-and-join: run_and_wait
  join: wait
  isolate: tbb::this_task_arena::isolate
  per-worker: tbb::enumerable_thread_specific

types:
  - names: [tbb::blocked_range, tbb::blocked_range2d, tbb::blocked_range3d, tbb::blocked_nd_range]
    role: range
  - {names: [tbb::task_arena], role: pool}
  - {names: [tbb::vector_iterator, tbb::solist_iterator, tbb::skip_list_iterator], role: view}
  - {names: [tbb::enumerable_thread_specific, tbb::combinable], role: per-worker}
  - names: [tbb::unique_scoped_lock, tbb::rw_scoped_lock, tbb::queuing_mutex::scoped_lock,
            tbb::queuing_rw_mutex::scoped_lock]
    role: lock-guard
  - names: [tbb::concurrent_vector, tbb::concurrent_queue, tbb::concurrent_bounded_queue,
            tbb::concurrent_priority_queue, tbb::concurrent_hash_map, tbb::concurrent_map,
            tbb::concurrent_multimap, tbb::concurrent_set, tbb::concurrent_multiset,
            tbb::concurrent_unordered_map, tbb::concurrent_unordered_multimap,
            tbb::concurrent_unordered_set, tbb::concurrent_unordered_multiset,
            tbb::concurrent_lru_cache, tbb::task_group, tbb::task_group_context, tbb::feeder,
            tbb::graph, tbb::graph_node, tbb::mutex, tbb::rw_mutex, tbb::spin_mutex,
            tbb::spin_rw_mutex, tbb::queuing_mutex, tbb::queuing_rw_mutex,
            tbb::collaborative_once_flag, tbb::memory_pool, tbb::fixed_pool]
    role: thread-safe

functions:
  # parallel_for takes a range, two bounds, or two bounds and a step. Then come the body, and
  # perhaps a partitioner and a context, whose place tells the three forms apart.
  - {names: [tbb::parallel_for], when: {arity: 2}, role: parallel-for, first: 1, body: 2}
  - names: [tbb::parallel_for]
    when: {argument: 3, types: [tbb::simple_partitioner]}
    role: parallel-for
    first: 1
    body: 2
    splits-to-grain: true
  - names: [tbb::parallel_for]
    when:
      argument: 3
      types: [tbb::auto_partitioner, tbb::static_partitioner, tbb::affinity_partitioner,
              tbb::task_group_context]
    role: parallel-for
    first: 1
    body: 2
  - {names: [tbb::parallel_for], when: {arity: 3}, role: parallel-for, first: 1, last: 2, body: 3}
  - names: [tbb::parallel_for]
    when: {argument: 4, types: [tbb::simple_partitioner]}
    role: parallel-for
    first: 1
    last: 2
    body: 3
    splits-to-grain: true
  - names: [tbb::parallel_for]
    when:
      argument: 4
      types: [tbb::auto_partitioner, tbb::static_partitioner, tbb::affinity_partitioner,
              tbb::task_group_context]
    role: parallel-for
    first: 1
    last: 2
    body: 3
  - names: [tbb::parallel_for]
    when: {argument: 5, types: [tbb::simple_partitioner]}
    role: parallel-for
    first: 1
    last: 2
    step: 3
    body: 4
    splits-to-grain: true
  - {names: [tbb::parallel_for], role: parallel-for, first: 1, last: 2, step: 3, body: 4}

  - {names: [tbb::parallel_for_each], when: {arity: 2}, role: parallel-for, first: 1, body: 2}
  - names: [tbb::parallel_for_each]
    when: {argument: 3, types: [tbb::task_group_context]}
    role: parallel-for
    first: 1
    body: 2
  - {names: [tbb::parallel_for_each], role: parallel-for, first: 1, last: 2, body: 3}
  - {names: [tbb::parallel_sort], role: parallel-for}
  - {names: [tbb::parallel_invoke], role: invoke-all}

  # A reduction takes one body object that splits and joins itself, or an identity and two functions.
  - names: [tbb::parallel_reduce, tbb::parallel_scan]
    when: {arity: 2}
    role: parallel-reduce
    first: 1
    body: 2
  - names: [tbb::parallel_reduce, tbb::parallel_scan]
    when: {argument: 3, types: [tbb::simple_partitioner]}
    role: parallel-reduce
    first: 1
    body: 2
    splits-to-grain: true
  - names: [tbb::parallel_reduce, tbb::parallel_scan]
    when:
      argument: 3
      types: [tbb::auto_partitioner, tbb::static_partitioner, tbb::affinity_partitioner,
              tbb::task_group_context]
    role: parallel-reduce
    first: 1
    body: 2
  - names: [tbb::parallel_reduce, tbb::parallel_scan]
    when: {argument: 5, types: [tbb::simple_partitioner]}
    role: parallel-reduce
    first: 1
    identity: 2
    body: 3
    combine: 4
    splits-to-grain: true
  - names: [tbb::parallel_reduce, tbb::parallel_scan]
    role: parallel-reduce
    first: 1
    identity: 2
    body: 3
    combine: 4

  # The deterministic form uses simple_partitioner unless it is given static_partitioner.
  - names: [tbb::parallel_deterministic_reduce]
    when: {arity: 2}
    role: parallel-reduce
    first: 1
    body: 2
    deterministic: true
    splits-to-grain: true
  - names: [tbb::parallel_deterministic_reduce]
    when: {argument: 3, types: [tbb::simple_partitioner, tbb::task_group_context]}
    role: parallel-reduce
    first: 1
    body: 2
    deterministic: true
    splits-to-grain: true
  - names: [tbb::parallel_deterministic_reduce]
    when: {argument: 3, types: [tbb::static_partitioner]}
    role: parallel-reduce
    first: 1
    body: 2
    deterministic: true
  - names: [tbb::parallel_deterministic_reduce]
    when: {argument: 5, types: [tbb::static_partitioner]}
    role: parallel-reduce
    first: 1
    identity: 2
    body: 3
    combine: 4
    deterministic: true
  - names: [tbb::parallel_deterministic_reduce]
    role: parallel-reduce
    first: 1
    identity: 2
    body: 3
    combine: 4
    deterministic: true
    splits-to-grain: true

  # A task_handle stands for a task that 'defer' has already accounted for.
  - classes: [tbb::task_group, tbb::task_arena]
    names: [run, enqueue]
    when: {argument: 1, types: [tbb::task_handle]}
    role: none
  - {names: [tbb::enqueue], when: {argument: 1, types: [tbb::task_handle]}, role: none}
  - classes: [tbb::task_group]
    names: [run_and_wait, run_and_wait_for_task]
    when: {argument: 1, types: [tbb::task_handle]}
    role: join
  - {classes: [tbb::task_group], names: [run], role: fork, subject: receiver, on-drop: fails}
  - {classes: [tbb::task_group_context], names: [cancel_group_execution], role: atomic-claim}
  - {classes: [tbb::task_group], names: [defer], role: continuation, subject: receiver}
  - {classes: [tbb::task_group], names: [run_and_wait], role: run-and-join}
  - {classes: [tbb::task_group], names: [wait, wait_for_task], role: join}

  # Attaching makes no new arena.
  - classes: [tbb::task_arena]
    names: [constructor]
    when: {argument: 1, types: [tbb::attach, tbb::task_arena::attach]}
    role: reads
  # The calling thread enters the arena, so the body takes no worker.
  - {classes: [tbb::task_arena], names: [execute], role: calls}
  - classes: [tbb::task_arena]
    names: [enqueue]
    when: {arity: 2}
    role: fork
    subject: 2
    body: 1
    on-drop: fails
  - {classes: [tbb::task_arena], names: [enqueue], role: fork, subject: none, terminates: true}
  - {classes: [tbb::task_arena], names: [wait_for], role: join, subject: 1}
  - {names: [tbb::enqueue], when: {arity: 2}, role: fork, subject: 2, body: 1, on-drop: fails}
  - {names: [tbb::enqueue], role: fork, subject: none, terminates: true}
  - {names: [tbb::isolate], role: isolate}
  - {names: [tbb::current_thread_index], role: worker-index}
  - {names: [tbb::max_concurrency], role: worker-count}
  - {names: [tbb::collaborative_call_once], role: calls-once, body: 2}
  - {names: [tbb::suspend], role: calls}

  # Serial stages are where a pipeline is meant to read and write.
  - names: [tbb::make_filter, tbb::filter::constructor]
    when: {arity: 2, argument: 1, is: [tbb::filter_mode::parallel]}
    role: parallel-for
    subject: none
    body: 2
    deferred: true
  - names: [tbb::make_filter, tbb::filter::constructor]
    when: {arity: 2}
    role: offload
    subject: none
    body: 2
    deferred: true
  - {names: [tbb::parallel_pipeline], role: run-graph, subject: none, body: none, concurrency: 1, waits: true}
  - {names: [tbb::operator&], role: reads}

  # A node that takes no data is a step in a dependency, not a stream of calls.
  - classes: [tbb::function_node, tbb::multifunction_node, tbb::async_node]
    names: [constructor]
    when: {element: tbb::continue_msg, argument: 1, types: [tbb::graph]}
    role: fork
    subject: 1
    body: 3
    deferred: true
  - classes: [tbb::function_node, tbb::multifunction_node, tbb::async_node]
    names: [constructor]
    when: {argument: 1, types: [tbb::graph]}
    role: fork
    subject: 1
    concurrency: 2
    body: 3
    deferred: true
  - classes: [tbb::resource_limited_node]
    names: [constructor]
    when: {arity: 4}
    role: continuation
    subject: 1
    body: 4
    deferred: true
  - classes: [tbb::continue_node]
    names: [constructor]
    when: {argument: 1, types: [tbb::graph]}
    role: fork
    subject: 1
    deferred: true
  - classes: [tbb::input_node]
    names: [constructor]
    when: {argument: 1, types: [tbb::graph]}
    role: offload
    subject: 1
    body: 2
    deferred: true
  # Nodes that do no work still carry order from one edge to the next.
  - classes: [tbb::broadcast_node, tbb::buffer_node, tbb::queue_node, tbb::priority_queue_node,
              tbb::sequencer_node, tbb::limiter_node, tbb::join_node, tbb::split_node,
              tbb::indexer_node, tbb::overwrite_node, tbb::write_once_node]
    names: [constructor]
    when: {argument: 1, types: [tbb::graph]}
    role: fork
    subject: 1
    body: none
    deferred: true
  - {names: [tbb::make_edge], role: precedes}
  - {names: [tbb::input_port, tbb::output_port], role: forwards}
  - classes: [tbb::join_node, tbb::indexer_node, tbb::split_node, tbb::multifunction_node,
              tbb::limiter_node]
    names: [input_ports, output_ports, decrementer]
    role: forwards
  - classes: [tbb::function_node, tbb::multifunction_node, tbb::continue_node, tbb::broadcast_node,
              tbb::input_node]
    names: [try_put, activate]
    role: run-graph
  - {classes: [tbb::graph], names: [wait_for_all], role: run-graph, waits: true}

  - classes: [tbb::mutex, tbb::rw_mutex, tbb::spin_mutex, tbb::spin_rw_mutex]
    names: [lock]
    role: lock
  - {classes: [tbb::rw_mutex, tbb::spin_rw_mutex], names: [lock_shared], role: lock-shared}
  - classes: [tbb::mutex, tbb::rw_mutex, tbb::spin_mutex, tbb::spin_rw_mutex]
    names: [try_lock]
    role: try-lock
  - {classes: [tbb::rw_mutex, tbb::spin_rw_mutex], names: [try_lock_shared], role: try-lock-shared}
  - classes: [tbb::mutex, tbb::rw_mutex, tbb::spin_mutex, tbb::spin_rw_mutex]
    names: [unlock, unlock_shared]
    role: unlock
  - classes: [tbb::unique_scoped_lock, tbb::rw_scoped_lock, tbb::queuing_mutex::scoped_lock,
              tbb::queuing_rw_mutex::scoped_lock]
    names: [acquire]
    role: lock
    subject: 1
  - classes: [tbb::unique_scoped_lock, tbb::rw_scoped_lock, tbb::queuing_mutex::scoped_lock,
              tbb::queuing_rw_mutex::scoped_lock]
    names: [try_acquire]
    role: try-lock
    subject: 1
  - classes: [tbb::unique_scoped_lock, tbb::rw_scoped_lock, tbb::queuing_mutex::scoped_lock,
              tbb::queuing_rw_mutex::scoped_lock]
    names: [release]
    role: unlock

  - {classes: [tbb::rw_scoped_lock, tbb::queuing_rw_mutex::scoped_lock], names: [upgrade_to_writer], role: lock}

  # A concurrent container guards its structure, but not its elements.
  - {classes: [tbb::concurrent_vector], names: ['operator[]', at, front], role: element-of}
  - {classes: [tbb::concurrent_map, tbb::concurrent_unordered_map], names: ['operator[]'], role: inserts}
  - {classes: [tbb::concurrent_map, tbb::concurrent_unordered_map], names: [at], role: element-of}
  - classes: [tbb::concurrent_vector, tbb::concurrent_map, tbb::concurrent_set,
              tbb::concurrent_unordered_map, tbb::concurrent_unordered_set]
    names: [begin, cbegin, find]
    role: view-of
  - classes: [tbb::concurrent_map, tbb::concurrent_set, tbb::concurrent_unordered_map,
              tbb::concurrent_unordered_set]
    names: [end, cend]
    role: end-of
  - classes: [tbb::concurrent_hash_map, tbb::concurrent_map, tbb::concurrent_multimap,
              tbb::concurrent_set, tbb::concurrent_multiset, tbb::concurrent_unordered_map,
              tbb::concurrent_unordered_multimap, tbb::concurrent_unordered_set,
              tbb::concurrent_unordered_multiset]
    names: [count, contains]
    role: reads
  - classes: [tbb::concurrent_vector, tbb::concurrent_queue, tbb::concurrent_bounded_queue,
              tbb::concurrent_priority_queue, tbb::concurrent_hash_map, tbb::concurrent_map,
              tbb::concurrent_multimap, tbb::concurrent_set, tbb::concurrent_multiset,
              tbb::concurrent_unordered_map, tbb::concurrent_unordered_multimap,
              tbb::concurrent_unordered_set, tbb::concurrent_unordered_multiset]
    names: [push_back, emplace_back, grow_by, grow_to_at_least, push, insert, emplace]
    role: appends
  # These may not run beside any other call.
  - classes: [tbb::concurrent_vector, tbb::concurrent_queue, tbb::concurrent_bounded_queue,
              tbb::concurrent_priority_queue, tbb::concurrent_hash_map, tbb::concurrent_map,
              tbb::concurrent_multimap, tbb::concurrent_set, tbb::concurrent_multiset,
              tbb::concurrent_unordered_map, tbb::concurrent_unordered_multimap,
              tbb::concurrent_unordered_set, tbb::concurrent_unordered_multiset]
    names: [clear, unsafe_erase, unsafe_extract]
    role: removes
  - classes: [tbb::concurrent_vector]
    names: [reserve, resize, shrink_to_fit, assign, operator=]
    role: mutates
  - classes: [tbb::concurrent_vector, tbb::concurrent_priority_queue, tbb::concurrent_hash_map,
              tbb::concurrent_map, tbb::concurrent_set, tbb::concurrent_unordered_map,
              tbb::concurrent_unordered_set]
    names: [swap]
    role: swaps
  # 'push' waits only on a queue that was given a capacity, which a call does not show.
  - {classes: [tbb::concurrent_bounded_queue], names: [pop], role: blocking, blocks: queue, outputs: [1]}
  - classes: [tbb::concurrent_queue, tbb::concurrent_bounded_queue, tbb::concurrent_priority_queue]
    names: [try_pop]
    role: none
    outputs: [1]
  - classes: [tbb::enumerable_thread_specific, tbb::combinable]
    names: [combine, combine_each]
    role: calls-for-each
