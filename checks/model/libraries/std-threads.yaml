# Threads, futures, locks and atomics of the C and C++ standard libraries.
version: 1
library: std
namespaces: [std, __gnu_cxx, __pstl]
hidden-namespaces: [__fs]
words:
  reduce: std::transform_reduce
  parallel-for: std::for_each
  per-worker: thread_local

types:
  - names: [std::atomic, std::atomic_flag, std::atomic_ref]
    role: atomic
  - names: [std::lock_guard, std::unique_lock, std::scoped_lock]
    role: lock-guard
  - names: [std::shared_lock]
    role: shared-lock-guard
  - names: [std::mutex, std::recursive_mutex, std::timed_mutex, std::recursive_timed_mutex,
            std::shared_mutex, std::shared_timed_mutex, std::condition_variable,
            std::condition_variable_any, std::counting_semaphore, std::latch, std::barrier,
            std::once_flag, std::promise, std::stop_source, std::stop_token,
            std::pmr::synchronized_pool_resource]
    role: thread-safe
  - names: [std::chrono::duration, std::chrono::time_point, timespec, timeval]
    role: duration

functions:
  - {names: [std::async], when: {argument: 1, is: [std::launch::deferred]}, role: calls, body: 2, subject: result}
  - names: [std::async]
    when: {argument: 1, types: [std::launch]}
    role: fork-thread
    body: 2
    on-drop: waits
  - {names: [std::async], role: fork-thread, body: 1, on-drop: waits}
  - classes: [std::future, std::shared_future]
    names: [get, wait, wait_for, wait_until]
    role: join
    blocks: future
    success: zero
  - {classes: [std::future], names: [share], role: forwards}
  - {classes: [std::future, std::shared_future], names: [valid], role: reads}

  - {classes: [std::thread, std::jthread], names: [constructor], when: {arity: 0}, role: none}
  - classes: [std::thread, std::jthread]
    names: [constructor]
    when: {argument: 1, types: [std::thread, std::jthread]}
    role: forwards
    subject: 1
  - classes: [std::thread]
    names: [constructor]
    role: fork-thread
    subject: receiver
    body: 1
    terminates: true
    on-drop: fails
  - classes: [std::jthread]
    names: [constructor]
    role: fork-thread
    subject: receiver
    body: 1
    terminates: true
    on-drop: waits
  - {classes: [std::thread, std::jthread], names: [join], role: join, blocks: thread}
  - {classes: [std::thread, std::jthread], names: [detach], role: detach}
  - {names: [std::this_thread::get_id, thrd_current], role: worker-index}
  - {classes: [std::thread, std::jthread], names: [hardware_concurrency], role: worker-count}
  - names: [std::this_thread::sleep_for, std::this_thread::sleep_until, thrd_sleep]
    role: blocking
    blocks: sleep
  - {names: [std::call_once, call_once], role: calls-once, body: 2}

  - {classes: [std::unique_lock, std::shared_lock], names: [release], role: detach}
  - {classes: [std::unique_lock, std::shared_lock], names: [swap], role: swaps}
  - {classes: [std::shared_lock], names: [lock], role: lock-shared}
  - classes: [std::mutex, std::recursive_mutex, std::timed_mutex, std::recursive_timed_mutex,
              std::shared_mutex, std::shared_timed_mutex, std::unique_lock]
    names: [lock]
    role: lock
  - {classes: [std::shared_mutex, std::shared_timed_mutex], names: [lock_shared], role: lock-shared}
  - classes: [std::mutex, std::recursive_mutex, std::timed_mutex, std::recursive_timed_mutex,
              std::shared_mutex, std::shared_timed_mutex, std::unique_lock, std::shared_lock]
    names: [try_lock, try_lock_for, try_lock_until]
    role: try-lock
  - classes: [std::shared_mutex, std::shared_timed_mutex]
    names: [try_lock_shared, try_lock_shared_for, try_lock_shared_until]
    role: try-lock-shared
  - classes: [std::mutex, std::recursive_mutex, std::timed_mutex, std::recursive_timed_mutex,
              std::shared_mutex, std::shared_timed_mutex, std::unique_lock, std::shared_lock]
    names: [unlock, unlock_shared]
    role: unlock
  - {names: [std::lock], role: lock}

  - classes: [std::condition_variable, std::condition_variable_any]
    names: [wait, wait_for, wait_until]
    role: blocking
    blocks: condition
    success: zero
  - {classes: [std::condition_variable, std::condition_variable_any], names: [notify_one, notify_all], role: signal}
  - {classes: [std::counting_semaphore], names: [release], role: signal}
  - {classes: [std::counting_semaphore], names: [try_acquire], role: compare-exchange}
  - {classes: [std::latch], names: [count_down], role: signal}
  - {classes: [std::barrier], names: [arrive, arrive_and_drop], role: signal}
  - {classes: [std::latch, std::barrier], names: [arrive_and_wait], role: barrier}
  - classes: [std::promise]
    names: [set_value, set_exception, set_value_at_thread_exit, set_exception_at_thread_exit]
    role: signal
  - classes: [std::counting_semaphore]
    names: [acquire, try_acquire_for, try_acquire_until]
    role: blocking
    blocks: condition
  - classes: [std::latch, std::barrier, std::atomic, std::atomic_flag, std::atomic_ref]
    names: [wait]
    role: blocking
    blocks: condition

  - classes: [std::atomic, std::atomic_flag, std::atomic_ref]
    names: [load, test]
    role: atomic-load
  - classes: [std::atomic, std::atomic_flag, std::atomic_ref]
    names: [store, clear]
    role: atomic-store
  - classes: [std::atomic, std::atomic_flag, std::atomic_ref]
    names: [exchange, fetch_add, fetch_sub, fetch_and, fetch_or, fetch_xor, test_and_set]
    role: atomic-claim
  - classes: [std::atomic, std::atomic_ref]
    names: [compare_exchange_weak, compare_exchange_strong]
    role: compare-exchange
  - {classes: [std::stop_source, std::jthread], names: [request_stop], role: atomic-claim}
  - {names: [std::atomic_load, std::atomic_load_explicit], role: atomic-load}
  - names: [std::atomic_store, std::atomic_store_explicit, std::atomic_flag_clear,
            std::atomic_flag_clear_explicit]
    role: atomic-store
  - names: [std::atomic_exchange, std::atomic_exchange_explicit, std::atomic_fetch_add,
            std::atomic_fetch_add_explicit, std::atomic_fetch_sub, std::atomic_fetch_sub_explicit,
            std::atomic_fetch_or, std::atomic_fetch_and, std::atomic_fetch_xor,
            std::atomic_flag_test_and_set, std::atomic_flag_test_and_set_explicit]
    role: atomic-claim
  # Clang adds the operand's size to the name of a __sync built-in.
  - names: [std::atomic_compare_exchange_weak, std::atomic_compare_exchange_weak_explicit,
            std::atomic_compare_exchange_strong, std::atomic_compare_exchange_strong_explicit,
            __sync_bool_compare_and_swap_1, __sync_bool_compare_and_swap_2,
            __sync_bool_compare_and_swap_4, __sync_bool_compare_and_swap_8]
    role: compare-exchange
  - names: [__sync_val_compare_and_swap_1,
            __sync_val_compare_and_swap_4, __sync_val_compare_and_swap_8,
            __sync_lock_test_and_set_1, __sync_lock_test_and_set_4, __sync_lock_test_and_set_8,
            __sync_fetch_and_add_4, __sync_fetch_and_add_8, __sync_add_and_fetch_4,
            __sync_add_and_fetch_8, __sync_fetch_and_sub_4, __sync_fetch_and_sub_8,
            __sync_sub_and_fetch_4, __sync_sub_and_fetch_8]
    role: atomic-claim

  # <threads.h>
  - {names: [thrd_create], role: fork-thread, subject: 1, body: 2, success: zero}
  - {names: [thrd_join], role: join, blocks: thread}
  - {names: [thrd_detach], role: detach}
  - {names: [mtx_lock], role: lock}
  - {names: [mtx_trylock, mtx_timedlock], role: try-lock, success: zero}
  - {names: [mtx_init, mtx_destroy], role: sets-up-lock}
  - {names: [cnd_signal, cnd_broadcast], role: signal}
  - {names: [mtx_unlock], role: unlock}
  - {names: [cnd_wait, cnd_timedwait], role: blocking, blocks: condition, success: zero}
