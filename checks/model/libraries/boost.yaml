# Boost.Thread, and the helpers that are used with it.
version: 1
library: Boost.Thread
words:
  join: join
  per-worker: boost::thread_specific_ptr

types:
  - {names: [boost::lock_guard, boost::unique_lock, boost::interprocess::scoped_lock], role: lock-guard}
  # An upgradable lock is left to count as a writer's, since it may become one.
  - {names: [boost::upgrade_lock], role: lock-guard}
  - {names: [boost::shared_lock, boost::shared_lock_guard, boost::interprocess::sharable_lock], role: shared-lock-guard}
  - names: [boost::mutex, boost::timed_mutex, boost::recursive_mutex, boost::recursive_timed_mutex,
            boost::shared_mutex, boost::condition_variable, boost::condition_variable_any,
            boost::barrier, boost::latch, boost::once_flag, boost::promise, boost::thread_group,
            boost::synchronized_value]
    role: thread-safe
  - {names: [boost::thread_specific_ptr], role: per-worker}
  - {names: [boost::atomics::atomic], role: atomic}
  - {names: [boost::chrono::duration, boost::chrono::time_point, boost::posix_time::time_duration,
             boost::posix_time::ptime], role: duration}
  - {names: [boost::function, boost::packaged_task, boost::_bi::bind_t], role: function}
  - {names: [boost::shared_ptr, boost::reference_wrapper], role: view}
  - {names: [boost::scoped_ptr], role: owner}

functions:
  - {classes: [boost::thread], names: [constructor], when: {arity: 0}, role: none}
  - classes: [boost::thread]
    names: [constructor]
    when: {argument: 1, types: [boost::thread]}
    role: forwards
    subject: 1
  # Whether the destructor detaches or ends the program depends on BOOST_THREAD_VERSION.
  - {classes: [boost::thread], names: [constructor], role: fork-thread, subject: receiver, terminates: true}
  - {classes: [boost::thread_group], names: [create_thread], role: offload, subject: receiver, terminates: true}
  - classes: [boost::thread, boost::thread_group]
    names: [join, join_all, timed_join, try_join_for, try_join_until]
    role: join
    blocks: thread
  - {classes: [boost::thread], names: [detach], role: detach}
  - {classes: [boost::thread], names: [hardware_concurrency, physical_concurrency], role: worker-count}
  - {names: [boost::this_thread::get_id], role: worker-index}
  - {names: [boost::async], when: {argument: 1, is: [boost::launch::deferred]}, role: calls, body: 2, subject: result}
  - {names: [boost::async], role: fork-thread, on-drop: waits}
  - classes: [boost::unique_future, boost::shared_future]
    names: [get, wait, wait_for, wait_until]
    role: join
    blocks: future
    success: zero
  - {names: [boost::call_once], role: calls-once}
  - names: [boost::this_thread::sleep_for, boost::this_thread::sleep_until, boost::this_thread::sleep]
    role: blocking
    blocks: sleep

  - {classes: [boost::unique_lock, boost::shared_lock], names: [release], role: detach}
  - classes: [boost::mutex, boost::timed_mutex, boost::recursive_mutex,
              boost::recursive_timed_mutex, boost::shared_mutex]
    names: [lock]
    role: lock
  - classes: [boost::mutex, boost::timed_mutex, boost::recursive_mutex,
              boost::recursive_timed_mutex, boost::shared_mutex, boost::unique_lock]
    names: [try_lock, try_lock_for, try_lock_until, timed_lock]
    role: try-lock
  - {classes: [boost::shared_mutex], names: [lock_shared], role: lock-shared}
  - {classes: [boost::shared_mutex], names: [try_lock_shared, try_lock_shared_for], role: try-lock-shared}
  - classes: [boost::mutex, boost::timed_mutex, boost::recursive_mutex,
              boost::recursive_timed_mutex, boost::shared_mutex]
    names: [unlock, unlock_shared]
    role: unlock
  - {names: [boost::lock], role: lock}
  - classes: [boost::condition_variable, boost::condition_variable_any, boost::latch]
    names: [wait, wait_for, wait_until, timed_wait]
    role: blocking
    blocks: condition
  - classes: [boost::condition_variable, boost::condition_variable_any, boost::latch, boost::promise]
    names: [notify_one, notify_all, count_down, set_value, set_exception]
    role: signal
  - {classes: [boost::barrier], names: [wait], role: barrier}
  - {classes: [boost::barrier, boost::latch], names: [count_down_and_wait], role: barrier}

  - {classes: [boost::atomics::atomic], names: [load], role: atomic-load}
  - {classes: [boost::atomics::atomic], names: [store], role: atomic-store}
  - {classes: [boost::atomics::atomic], names: [exchange, fetch_add, fetch_sub], role: atomic-claim}
  - {classes: [boost::atomics::atomic], names: [compare_exchange_weak, compare_exchange_strong], role: compare-exchange}

  - {names: [boost::bind], role: binds, body: 1}
  - {names: [boost::ref, boost::cref], role: address-of}
  - {names: [boost::make_shared], role: makes}
  - {classes: [boost::shared_ptr, boost::scoped_ptr], names: [get], role: view-of}
  - {classes: [boost::shared_ptr, boost::scoped_ptr], names: [reset], role: removes}
