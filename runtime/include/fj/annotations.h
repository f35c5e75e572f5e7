/* Tells forkjoin-tidy what a declaration means.
 *
 * This header stands alone, works from C and C++, and may be copied into a
 * project that does not use fj. The annotations change no generated code.
 *
 * A "body" is a parameter that can be called: a lambda, a functor, a
 * std::function, a function pointer (its void* follows it), or an object with
 * a run() or execute() method. The checks trust an annotated function and do
 * not look inside it. */
#ifndef FJ_ANNOTATIONS_H
#define FJ_ANNOTATIONS_H

/* swift_attr, because annotate makes Clang emit a copy of inline functions. */
#if defined(__has_attribute)
#if __has_attribute(swift_attr)
#define FJ_DETAIL_ROLE(name) __attribute__((swift_attr("fj." name)))
#endif
#endif
#ifndef FJ_DETAIL_ROLE
#define FJ_DETAIL_ROLE(name)
#endif

/* Functions that start a task. Its handle is the result, or else the receiver
 * (in C, the first pointer parameter). */

/* The body runs on a pool worker, where it must not block. */
#define FJ_FORK FJ_DETAIL_ROLE("fork")
/* The body runs on a thread of its own. */
#define FJ_FORK_THREAD FJ_DETAIL_ROLE("fork-thread")
/* The body runs on an executor that is meant for blocking work. */
#define FJ_OFFLOAD FJ_DETAIL_ROLE("offload")
/* The body runs on a worker once the receiver's task has finished. */
#define FJ_CONTINUATION FJ_DETAIL_ROLE("continuation")

/* Functions that wait for tasks. */

/* Waits for the tasks of a handle; a destructor may carry it. Add FJ_BLOCKING
 * if a worker that waits here runs no other task meanwhile. */
#define FJ_JOIN FJ_DETAIL_ROLE("join")
/* Says that nobody will wait for the tasks of a handle, on purpose. */
#define FJ_DETACH FJ_DETAIL_ROLE("detach")
/* Runs the body in place, then waits as FJ_JOIN does. */
#define FJ_RUN_AND_JOIN FJ_DETAIL_ROLE("run-and-join")
/* Runs the body on a worker of the receiver, and waits for it. */
#define FJ_RUN_IN_POOL FJ_DETAIL_ROLE("run-in-pool")
/* Runs all its bodies side by side, and waits for them. */
#define FJ_INVOKE_ALL FJ_DETAIL_ROLE("invoke-all")
/* Calls body(index), body(element) or body(begin, end) concurrently, and
 * waits. The leading parameters are the count, or the first and last index. */
#define FJ_PARALLEL_FOR FJ_DETAIL_ROLE("parallel-for")
/* Calls body(row, column) concurrently, and waits. */
#define FJ_PARALLEL_FOR_2D FJ_DETAIL_ROLE("parallel-for-2d")
/* As FJ_PARALLEL_FOR; the last body combines two partial results. */
#define FJ_PARALLEL_REDUCE FJ_DETAIL_ROLE("parallel-reduce")
/* With FJ_PARALLEL_REDUCE: every run groups the partial results alike. */
#define FJ_DETERMINISTIC FJ_DETAIL_ROLE("deterministic")

/* Parameters of a parallel loop or reduction. */

/* The number of iterations in one task. */
#define FJ_GRAIN FJ_DETAIL_ROLE("grain")
/* The value from which every partial result starts. */
#define FJ_IDENTITY FJ_DETAIL_ROLE("identity")

/* Other functions. */

/* May keep the calling thread waiting. */
#define FJ_BLOCKING FJ_DETAIL_ROLE("blocking")
/* Never blocks for long, whatever it calls. */
#define FJ_NONBLOCKING FJ_DETAIL_ROLE("nonblocking")
/* Runs the body in place, and makes up for the worker while it blocks. */
#define FJ_MANAGED_BLOCK FJ_DETAIL_ROLE("managed-block")
/* Runs the body in place; a worker that waits in it takes no outside task. */
#define FJ_ISOLATE FJ_DETAIL_ROLE("isolate")
/* Take and release the receiver (in C, the first parameter). */
#define FJ_LOCK FJ_DETAIL_ROLE("lock")
#define FJ_UNLOCK FJ_DETAIL_ROLE("unlock")
/* Writes to the console or a log. */
#define FJ_LOGS FJ_DETAIL_ROLE("logs")
/* Returns a number that no other running worker has. */
#define FJ_WORKER_INDEX FJ_DETAIL_ROLE("worker-index")
/* Returns the process-wide pool, on which tasks run unless told otherwise. */
#define FJ_COMMON_POOL FJ_DETAIL_ROLE("common-pool")

/* Classes. The annotation goes after the 'class' or 'struct' keyword. */

/* Its methods may be called from many tasks at once. */
#define FJ_THREAD_SAFE FJ_DETAIL_ROLE("thread-safe")
/* Gives each worker a value of its own. */
#define FJ_PER_WORKER FJ_DETAIL_ROLE("per-worker")
/* Holds the lock given to its constructor until it is destroyed. */
#define FJ_LOCK_GUARD FJ_DETAIL_ROLE("lock-guard")
/* Owns threads. It is thread-safe, and the checks do not look inside it. */
#define FJ_POOL FJ_DETAIL_ROLE("pool")
/* A coroutine that returns this type runs on pool workers. */
#define FJ_COROUTINE FJ_DETAIL_ROLE("coroutine")

#endif /* FJ_ANNOTATIONS_H */
