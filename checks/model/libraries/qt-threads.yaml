# QtConcurrent, QThreadPool, and Qt's locks and atomics.
version: 1
library: QtConcurrent
namespaces: [QtConcurrent, QtPrivate]
words:
  reduce: QtConcurrent::mappedReduced
  parallel-for: QtConcurrent::blockingMap
  join: waitForFinished
  per-worker: QThreadStorage

types:
  - {names: [QThreadPool], role: pool}
  - {names: [QMutexLocker, QWriteLocker], role: lock-guard}
  - {names: [QReadLocker], role: shared-lock-guard}
  - {names: [QBasicAtomicInteger, QBasicAtomicPointer], role: atomic}
  - {names: [QThreadStorage], role: per-worker}
  - {names: [QDeadlineTimer], role: duration}
  - names: [QBasicMutex, QRecursiveMutex, QReadWriteLock, QSemaphore, QWaitCondition]
    role: thread-safe

functions:
  - names: [QtConcurrent::run]
    when: {argument: 1, types: [QThreadPool]}
    role: fork
    pool: 1
    body: 2
  - {names: [QtConcurrent::run], role: fork, body: 1}
  # A thread that waits here runs the task itself if no worker has started it.
  - {classes: [QFuture], names: [waitForFinished, result, resultAt, results, takeResult], role: join}
  - {classes: [QFuture], names: [then], when: {argument: 1, types: [QThreadPool]}, role: continuation}
  # With a context, the body runs in that object's thread.
  - classes: [QFuture]
    names: [then, onFailed, onCanceled]
    when: {argument: 1, types: [QObject]}
    role: offload
  - {classes: [QFuture], names: [then, onFailed, onCanceled], role: continuation}
  - classes: [QThreadPool]
    names: [start, tryStart, startOnReservedThread]
    role: fork
    subject: receiver
    body: 1
  - {classes: [QThreadPool], names: [waitForDone], role: join, blocks: thread, timeout: 1}
  - {classes: [QThreadPool], names: [destructor], role: join, blocks: thread}
  - {classes: [QThreadPool], names: [globalInstance], role: common-pool}
  - {classes: [QThread], names: [currentThread, currentThreadId], role: worker-index}

  # Each takes an optional pool, then a sequence or two iterators. The forms that return a future
  # are treated as if they waited.
  - names: [QtConcurrent::map, QtConcurrent::mapped, QtConcurrent::filter,
            QtConcurrent::filtered, QtConcurrent::blockingMap, QtConcurrent::blockingMapped,
            QtConcurrent::blockingFilter, QtConcurrent::blockingFiltered]
    when: {arity: 2}
    role: parallel-for
    first: 1
    body: 2
  - names: [QtConcurrent::map, QtConcurrent::mapped, QtConcurrent::filtered,
            QtConcurrent::blockingMap, QtConcurrent::blockingMapped, QtConcurrent::blockingFiltered]
    when: {arity: 4}
    role: parallel-for
    pool: 1
    first: 2
    last: 3
    body: 4
  - names: [QtConcurrent::map, QtConcurrent::mapped, QtConcurrent::filter,
            QtConcurrent::filtered, QtConcurrent::blockingMap, QtConcurrent::blockingMapped,
            QtConcurrent::blockingFilter, QtConcurrent::blockingFiltered]
    when: {argument: 1, types: [QThreadPool]}
    role: parallel-for
    pool: 1
    first: 2
    body: 3
  - names: [QtConcurrent::map, QtConcurrent::mapped, QtConcurrent::filtered,
            QtConcurrent::blockingMap, QtConcurrent::blockingMapped, QtConcurrent::blockingFiltered]
    role: parallel-for
    first: 1
    last: 2
    body: 3

  # Qt calls the reducing function from one thread at a time, so only the first is a body.
  - names: [QtConcurrent::mappedReduced, QtConcurrent::filteredReduced,
            QtConcurrent::blockingMappedReduced, QtConcurrent::blockingFilteredReduced]
    when: {arity: 7}
    role: parallel-for
    pool: 1
    first: 2
    last: 3
    body: 4
  - names: [QtConcurrent::mappedReduced, QtConcurrent::filteredReduced,
            QtConcurrent::blockingMappedReduced, QtConcurrent::blockingFilteredReduced]
    when: {argument: 1, types: [QThreadPool]}
    role: parallel-for
    pool: 1
    first: 2
    body: 3
  - names: [QtConcurrent::mappedReduced, QtConcurrent::filteredReduced,
            QtConcurrent::blockingMappedReduced, QtConcurrent::blockingFilteredReduced]
    when: {arity: 6}
    role: parallel-for
    first: 1
    last: 2
    body: 3
  - names: [QtConcurrent::mappedReduced, QtConcurrent::filteredReduced,
            QtConcurrent::blockingMappedReduced, QtConcurrent::blockingFilteredReduced]
    when: {argument: 2, types: [QList::iterator, QList::const_iterator]}
    role: parallel-for
    first: 1
    last: 2
    body: 3
  - names: [QtConcurrent::mappedReduced, QtConcurrent::filteredReduced,
            QtConcurrent::blockingMappedReduced, QtConcurrent::blockingFilteredReduced]
    role: parallel-for
    first: 1
    body: 2

  - {classes: [QBasicMutex, QMutex, QRecursiveMutex], names: [lock], role: lock}
  - {classes: [QReadWriteLock], names: [lockForWrite], role: lock}
  - {classes: [QReadWriteLock], names: [lockForRead], role: lock-shared}
  - {classes: [QMutexLocker, QWriteLocker], names: [relock], role: lock}
  - {classes: [QReadLocker], names: [relock], role: lock-shared}
  - classes: [QBasicMutex, QMutex, QRecursiveMutex, QReadWriteLock]
    names: [tryLock, try_lock, tryLockForWrite]
    role: try-lock
  - {classes: [QReadWriteLock], names: [tryLockForRead], role: try-lock-shared}
  - classes: [QBasicMutex, QMutex, QRecursiveMutex, QReadWriteLock, QMutexLocker, QReadLocker,
              QWriteLocker]
    names: [unlock]
    role: unlock
  - {classes: [QSemaphore, QWaitCondition], names: [acquire, wait], role: blocking, blocks: condition}
  - {classes: [QSemaphore, QWaitCondition], names: [release, wakeOne, wakeAll], role: signal}
  - {classes: [QThread], names: [sleep, msleep, usleep], role: blocking, blocks: sleep, timeout: 1}
  - {classes: [QThread], names: [wait], role: blocking, blocks: thread, timeout: 1}

  - classes: [QBasicAtomicInteger, QBasicAtomicPointer]
    names: [loadRelaxed, loadAcquire]
    role: atomic-load
  - classes: [QBasicAtomicInteger, QBasicAtomicPointer]
    names: [storeRelaxed, storeRelease]
    role: atomic-store
  - classes: [QBasicAtomicInteger, QBasicAtomicPointer]
    names: [testAndSetRelaxed, testAndSetAcquire, testAndSetRelease, testAndSetOrdered]
    role: compare-exchange
  - classes: [QBasicAtomicInteger, QBasicAtomicPointer]
    names: [ref, deref,
            fetchAndStoreRelaxed, fetchAndStoreAcquire, fetchAndStoreRelease, fetchAndStoreOrdered,
            fetchAndAddRelaxed, fetchAndAddAcquire, fetchAndAddRelease, fetchAndAddOrdered,
            fetchAndSubRelaxed, fetchAndSubAcquire, fetchAndSubRelease, fetchAndSubOrdered]
    role: atomic-claim
