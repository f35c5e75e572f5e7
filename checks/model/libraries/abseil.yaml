# Abseil's locks, waits and containers.
version: 1
library: Abseil

types:
  - names: [absl::MutexLock, absl::WriterMutexLock, absl::MutexLockMaybe, absl::ReleasableMutexLock]
    role: lock-guard
  - {names: [absl::ReaderMutexLock], role: shared-lock-guard}
  - names: [absl::Mutex, absl::CondVar, absl::Notification, absl::BlockingCounter, absl::Barrier,
            absl::once_flag]
    role: thread-safe
  - {names: [absl::Duration, absl::Time], role: duration}
  - {names: [absl::AnyInvocable, absl::FunctionRef], role: function}
  - names: [absl::Span, absl::container_internal::raw_hash_set::iterator,
            absl::container_internal::raw_hash_set::const_iterator]
    role: view

functions:
  - {classes: [absl::Mutex], names: [Lock, WriterLock], role: lock}
  - {classes: [absl::Mutex], names: [ReaderLock], role: lock-shared}
  - {classes: [absl::Mutex], names: [TryLock, WriterTryLock], role: try-lock}
  - {classes: [absl::Mutex], names: [ReaderTryLock], role: try-lock-shared}
  - {classes: [absl::Mutex], names: [Unlock, WriterUnlock, ReaderUnlock], role: unlock}
  - {classes: [absl::ReleasableMutexLock], names: [Release], role: unlock}
  # These hold the lock afterwards, even if their time runs out.
  - classes: [absl::Mutex]
    names: [LockWhen, LockWhenWithTimeout, LockWhenWithDeadline, WriterLockWhen,
            WriterLockWhenWithTimeout, WriterLockWhenWithDeadline]
    role: lock
    blocks: condition
  - classes: [absl::Mutex]
    names: [ReaderLockWhen, ReaderLockWhenWithTimeout, ReaderLockWhenWithDeadline]
    role: lock-shared
    blocks: condition
  - classes: [absl::MutexLock, absl::WriterMutexLock, absl::ReaderMutexLock, absl::MutexLockMaybe,
              absl::ReleasableMutexLock]
    names: [constructor]
    when: {arity: 2}
    role: lock
    blocks: condition
  - classes: [absl::Mutex, absl::CondVar, absl::Notification, absl::BlockingCounter]
    names: [Await, AwaitWithTimeout, AwaitWithDeadline, Wait, WaitWithTimeout, WaitWithDeadline,
            WaitForNotification, WaitForNotificationWithTimeout, WaitForNotificationWithDeadline]
    role: blocking
    blocks: condition
  - classes: [absl::CondVar, absl::Notification, absl::BlockingCounter]
    names: [Signal, SignalAll, Notify, DecrementCount]
    role: signal
  - {classes: [absl::Notification], names: [HasBeenNotified], role: atomic-load}
  - {classes: [absl::Barrier], names: [Block], role: barrier}
  - {names: [absl::call_once], role: calls-once, body: 2}
  - {names: [absl::SleepFor], role: blocking, blocks: sleep}

  - {classes: [absl::InlinedVector, absl::Span], names: ['operator[]', at, front], role: element-of}
  - {classes: [absl::flat_hash_map, absl::node_hash_map], names: ['operator[]'], role: inserts}
  - {classes: [absl::flat_hash_map, absl::node_hash_map], names: [at], role: element-of}
  - classes: [absl::InlinedVector, absl::Span, absl::flat_hash_map, absl::flat_hash_set,
              absl::node_hash_map, absl::node_hash_set]
    names: [begin, cbegin, data, find]
    role: view-of
  - classes: [absl::InlinedVector, absl::Span, absl::flat_hash_map, absl::flat_hash_set,
              absl::node_hash_map, absl::node_hash_set]
    names: [end, cend]
    role: end-of
  - classes: [absl::InlinedVector, absl::Span, absl::flat_hash_map, absl::flat_hash_set,
              absl::node_hash_map, absl::node_hash_set]
    names: [size]
    role: size-of
  - classes: [absl::InlinedVector, absl::Span, absl::flat_hash_map, absl::flat_hash_set,
              absl::node_hash_map, absl::node_hash_set]
    names: [empty]
    role: is-empty
  - classes: [absl::InlinedVector, absl::flat_hash_map, absl::flat_hash_set, absl::node_hash_map,
              absl::node_hash_set]
    names: [back, count, contains]
    role: reads
  - {classes: [absl::InlinedVector], names: [emplace_back], role: emplaces}
  - classes: [absl::InlinedVector, absl::flat_hash_map, absl::flat_hash_set, absl::node_hash_map,
              absl::node_hash_set]
    names: [push_back, insert, insert_or_assign, emplace, try_emplace]
    role: appends
  - classes: [absl::InlinedVector, absl::flat_hash_map, absl::flat_hash_set, absl::node_hash_map,
              absl::node_hash_set]
    names: [pop_back, erase, clear]
    role: removes
  - classes: [absl::InlinedVector, absl::flat_hash_map, absl::flat_hash_set, absl::node_hash_map,
              absl::node_hash_set]
    names: [resize, reserve, rehash]
    role: mutates
