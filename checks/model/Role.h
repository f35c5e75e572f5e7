// The vocabulary that model files and annotations share.

#ifndef FORKJOIN_MODEL_ROLE_H
#define FORKJOIN_MODEL_ROLE_H

#include <cstdint>

namespace forkjoin {

/// What a call does. A model file spells these in lower case with dashes. The
/// "subject" is the handle, graph, lock, container or stream that it acts on.
enum class Role : uint8_t {
  /// Harmless. Stops the search, so that a later row does not apply.
  None,

  // Starts a task. Arguments after the body are passed on to it.
  Fork,         ///< On a pool worker.
  ForkThread,   ///< On a thread of its own.
  Offload,      ///< Somewhere that it may block.
  Continuation, ///< On a worker, after some other tasks.

  // Waits for tasks.
  Join,       ///< Those of the subject, which may be a handle, graph or pool.
  RunAndJoin, ///< Runs the body in place, then joins the subject.
  RunInPool,  ///< Runs the body on the pool, and waits for it.
  InvokeAll,
  ParallelFor,
  ParallelFor2D, ///< Spelled parallel-for-2d.
  ParallelReduce,
  Detach, ///< Nobody will join the subject, on purpose.

  // Orders and starts deferred tasks.
  Precedes, ///< The subject ends before the other arguments start.
  Succeeds, ///< The subject starts after the other arguments end.
  Orders,   ///< Constrains the subject in a way that is not modelled.
  RunGraph, ///< Starts the subject's tasks. The result is their handle.

  Blocking,
  Signal,  ///< Ends a wait for the subject.
  Barrier, ///< Waits until every thread has reached the subject.
  Nonblocking,
  Logs,
  /// Writes to or reads from the subject, and returns it. The stream decides
  /// whether that is file I/O, logging or a change to a string. With 'blocks',
  /// a stream of unknown origin is a file.
  StreamIo,
  Exits, ///< Ends the program.
  Throws,

  // Runs the body in place.
  Calls,           ///< Once, with the arguments that follow it.
  CallsForEach,    ///< Any number of times, like a serial algorithm.
  CallsOnce,       ///< In one thread only, before any other goes on.
  CallsUntilReady, ///< Until it holds, while running other tasks.
  ManagedBlock,
  Isolate,

  Lock,
  LockShared,
  TryLock,
  TryLockShared,
  Unlock,
  SetsUpLock, ///< Makes or destroys it, while no other thread can use it.

  // Atomic operations on the subject.
  AtomicLoad,
  AtomicStore,
  AtomicClaim,     ///< Read-modify-write, whose result may pick one winner.
  CompareExchange, ///< A claim that returns whether it succeeded.

  WorkerIndex,
  WorkerCount,
  TeamIndex,  ///< Of an OpenMP team, in its league.
  TeamSize,   ///< A WorkerCount, which outside any task says nothing.
  InParallel, ///< Tells whether the caller is already in a parallel region.
  CommonPool,

  // Containers and views.
  Mutates,   ///< Changes the subject as a whole: resize.
  Appends,   ///< Mutates, and adds to what is there: push_back.
  Removes,   ///< Mutates, and destroys elements: clear.
  Emplaces,  ///< Appends, and constructs an element from the arguments.
  Inserts,   ///< Mutates, and returns the element: map[key].
  Reads,     ///< Looks at the subject's structure: find, count.
  ElementOf, ///< The element at the argument, or else the first one.
  BitOf,     ///< An element that shares its word with others.
  ViewOf,    ///< A pointer to the elements, offset by the argument if any.
  EndOf,     ///< A pointer past the elements.
  PrefixOf,  ///< A view of as many first elements as the argument says.
  SuffixOf,  ///< The same, of the last ones.
  SliceOf,   ///< A view from the first argument on, as long as the second says.
  SizeOf,    ///< The number of elements.
  IsEmpty,   ///< Whether there are none.
  Overwrites, ///< Writes the elements that the subject points to: memset.
  Swaps,      ///< Writes both arguments.
  Frees,      ///< Releases the memory that the subject points to.
  KeepsState, ///< Changes a static object, which the row's functions share.

  // Values.
  Forwards,  ///< Returns the subject itself: std::move.
  AddressOf, ///< Returns a pointer or reference wrapper to the subject.
  Binds,     ///< Returns the body with the following arguments bound.
  Makes,     ///< Constructs its first template argument on the heap.
  Minimum,
  Maximum,
  Distance, ///< The second argument minus the first.
};

/// What objects of a class are.
enum class TypeRole : uint8_t {
  None,
  ThreadSafe,
  PerWorker,
  /// Thread-safe. Unless a row says otherwise, conversion is an AtomicLoad,
  /// assignment an AtomicStore and any other operator an AtomicClaim.
  Atomic,
  LockGuard,       ///< Locks its constructor's arguments until destroyed.
  SharedLockGuard, ///< The same, for reading.
  Pool,            ///< Constructing one starts threads.
  Coroutine,
  /// Stands for a pointer: iterators, spans, smart pointers, task handles.
  /// Operators, copies and conversions need no rows.
  View,
  Owner,     ///< A View that destroys what it points to: unique_ptr.
  Reference, ///< A proxy that is assigned through: vector<bool>::reference.
  Function,  ///< Holds any callable: std::function.
  Range,     ///< A chunk of a parallel loop, with begin() and end().
  Duration,  ///< A timeout, wherever it is an argument.
  FileStream,
  StringStream,
  /// Combiners. A reduction's rule needs to know what they compute.
  Plus,
  Minus,
  Multiplies,
  Divides,
};

/// What a blocking call waits for.
enum class WaitKind : uint8_t {
  None,
  Sleep,
  File,
  Socket,
  Process,
  Http,
  Database,
  Condition, ///< Condition variables, semaphores, latches and barriers.
  Queue,
  Thread,
  Future,
  Other,
};

/// The result by which an attempt or a timed wait says that it succeeded.
enum class Success : uint8_t { Unknown, Zero, Nonzero };

/// What becomes of a running task when its handle is destroyed.
enum class OnDrop : uint8_t { Detaches, Waits, Fails };

/// Advice that a message gives in a library's own words.
enum class Word : uint8_t {
  Reduce,       ///< "tbb::parallel_reduce"
  ParallelFor,  ///< "tbb::parallel_for"
  Flatten,      ///< "tbb::blocked_range2d"
  RunAndJoin,   ///< "run_and_wait": a method that can replace the last fork.
  Join,         ///< "wait"
  ManagedBlock, ///< "fj::managed_block"
  Isolate,      ///< "tbb::this_task_arena::isolate"
  PerWorker,    ///< "tbb::enumerable_thread_specific"
};
constexpr unsigned NumWords = static_cast<unsigned>(Word::PerWorker) + 1;

} // namespace forkjoin

#endif // FORKJOIN_MODEL_ROLE_H
