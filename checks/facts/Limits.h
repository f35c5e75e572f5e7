// Every bound on the analysis. docs/architecture.md says what lies past each.

#ifndef FORKJOIN_FACTS_LIMITS_H
#define FORKJOIN_FACTS_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace forkjoin::limit {

// Which calls are followed. A size counts a function's own nodes, and a weight
// those of the calls that it follows too.

/// Inside a task, a heavier callee is seen through its summary.
constexpr uint32_t Weight = 5'000;
/// The same, anywhere, for a callee that starts tasks.
constexpr uint32_t ForkingWeight = 15'000;
/// Rules must see a recursion that forks two activations deep.
constexpr uint32_t ForkingRecursionWeight = 300'000;
/// What a call weighs that is summarised or has many targets.
constexpr uint32_t SummaryWeight = 150;
/// In a vast recursion, one summary brings many others with it.
constexpr uint32_t VastSummaryWeight = 4'000;
/// Outside tasks, only small functions are followed, to learn what aliases.
constexpr uint32_t AccessorSize = 64, SetUpSize = 400;
/// With more targets than this, a call sees each through its summary.
constexpr unsigned FollowedTargets = 6;
/// Two activations show how a recursion's arguments change.
constexpr unsigned Activations = 2;
/// A task sees only so many calls deep into a recursion of more members.
constexpr unsigned RecursionMembers = 64, DepthInVastRecursion = 2;

// One trace.

constexpr uint32_t Steps = 4'000'000, Nesting = 30'000;
/// After so many, named callees are summarised and loops are run less often.
constexpr uint32_t ExactSteps = 500'000;
/// After so many events, a task applies each summary once for a kind of call.
constexpr uint32_t ReplayedEvents = 200'000;
/// After so many ticks in a callee that is a root itself, no summary is applied
/// there, and no target guessed.
constexpr uint32_t RetracedTicks = 100'000;
/// After so many in one task, no target is guessed, and no vast recursion
/// entered.
constexpr uint32_t GuessingTicks = 500'000;
constexpr unsigned RunningTasks = 400;
/// A loop's body is run again while it misled itself about memory.
constexpr unsigned RunsOfLoop = 3;
/// The newest waits and tests that are remembered.
constexpr size_t Passages = 16;
/// The newest locks that are remembered though they may not be held.
constexpr size_t DoubtfulLocks = 8;
constexpr uint32_t TermSize = 300;
/// The elements that one wide store is seen to write.
constexpr int64_t StoreWidth = 16;

// One summary.

constexpr unsigned Effects = 3'000;
/// Of one access: the conditions, and the subscripts, that are kept apart.
constexpr unsigned Conditions = 4, Subscripts = 32;

// Inferring pools.

/// How many calls lie between a pool's functions and its threads or its queue.
constexpr unsigned PoolLayers = 4;
/// A thread that calls stored code in more places is no plain worker.
constexpr unsigned WorkSites = 4;
/// How deep calls are followed from a worker, and from what hands over work.
constexpr unsigned WorkerDepth = 5, EntryDepth = 9;
/// The sources of one value, the entries of one kind for one function, and how
/// deep a function's own code is read.
constexpr unsigned FlowPaths = 24, FlowEntries = 96, FlowNesting = 150;

// Reasoning about subscripts.

/// For one array in one task, and more for each access of it.
constexpr int64_t StepsPerArray = 60'000, StepsPerAccess = 3'000;
constexpr int64_t StepsPerSearch = 3'000;
/// For one task, of accesses that have others like them.
constexpr unsigned Pairs = 50'000;
constexpr unsigned Unknowns = 24;

} // namespace forkjoin::limit

#endif // FORKJOIN_FACTS_LIMITS_H
