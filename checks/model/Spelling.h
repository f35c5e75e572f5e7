// How a model file spells the vocabulary of Role.h.

#ifndef FORKJOIN_MODEL_SPELLING_H
#define FORKJOIN_MODEL_SPELLING_H

#include "model/Role.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace forkjoin {

template <typename Enum> struct Spelling {
  llvm::StringLiteral Text;
  Enum Value;
};

inline constexpr Spelling<Role> RoleSpellings[] = {
    {"none", Role::None},
    {"fork", Role::Fork},
    {"fork-thread", Role::ForkThread},
    {"offload", Role::Offload},
    {"continuation", Role::Continuation},
    {"join", Role::Join},
    {"run-and-join", Role::RunAndJoin},
    {"run-in-pool", Role::RunInPool},
    {"invoke-all", Role::InvokeAll},
    {"parallel-for", Role::ParallelFor},
    {"parallel-for-2d", Role::ParallelFor2D},
    {"parallel-reduce", Role::ParallelReduce},
    {"detach", Role::Detach},
    {"precedes", Role::Precedes},
    {"succeeds", Role::Succeeds},
    {"orders", Role::Orders},
    {"run-graph", Role::RunGraph},
    {"blocking", Role::Blocking},
    {"signal", Role::Signal},
    {"barrier", Role::Barrier},
    {"nonblocking", Role::Nonblocking},
    {"logs", Role::Logs},
    {"stream-io", Role::StreamIo},
    {"exits", Role::Exits},
    {"throws", Role::Throws},
    {"calls", Role::Calls},
    {"calls-for-each", Role::CallsForEach},
    {"calls-once", Role::CallsOnce},
    {"calls-until-ready", Role::CallsUntilReady},
    {"managed-block", Role::ManagedBlock},
    {"isolate", Role::Isolate},
    {"lock", Role::Lock},
    {"lock-shared", Role::LockShared},
    {"try-lock", Role::TryLock},
    {"try-lock-shared", Role::TryLockShared},
    {"unlock", Role::Unlock},
    {"sets-up-lock", Role::SetsUpLock},
    {"atomic-load", Role::AtomicLoad},
    {"atomic-store", Role::AtomicStore},
    {"atomic-claim", Role::AtomicClaim},
    {"compare-exchange", Role::CompareExchange},
    {"worker-index", Role::WorkerIndex},
    {"worker-count", Role::WorkerCount},
    {"team-index", Role::TeamIndex},
    {"team-size", Role::TeamSize},
    {"in-parallel", Role::InParallel},
    {"common-pool", Role::CommonPool},
    {"mutates", Role::Mutates},
    {"appends", Role::Appends},
    {"removes", Role::Removes},
    {"emplaces", Role::Emplaces},
    {"inserts", Role::Inserts},
    {"reads", Role::Reads},
    {"element-of", Role::ElementOf},
    {"bit-of", Role::BitOf},
    {"view-of", Role::ViewOf},
    {"prefix-of", Role::PrefixOf},
    {"suffix-of", Role::SuffixOf},
    {"slice-of", Role::SliceOf},
    {"end-of", Role::EndOf},
    {"size-of", Role::SizeOf},
    {"is-empty", Role::IsEmpty},
    {"overwrites", Role::Overwrites},
    {"swaps", Role::Swaps},
    {"frees", Role::Frees},
    {"keeps-state", Role::KeepsState},
    {"forwards", Role::Forwards},
    {"address-of", Role::AddressOf},
    {"binds", Role::Binds},
    {"makes", Role::Makes},
    {"minimum", Role::Minimum},
    {"maximum", Role::Maximum},
    {"distance", Role::Distance},
};

inline constexpr Spelling<TypeRole> TypeRoleSpellings[] = {
    {"none", TypeRole::None},
    {"thread-safe", TypeRole::ThreadSafe},
    {"per-worker", TypeRole::PerWorker},
    {"atomic", TypeRole::Atomic},
    {"lock-guard", TypeRole::LockGuard},
    {"shared-lock-guard", TypeRole::SharedLockGuard},
    {"pool", TypeRole::Pool},
    {"coroutine", TypeRole::Coroutine},
    {"view", TypeRole::View},
    {"owner", TypeRole::Owner},
    {"reference", TypeRole::Reference},
    {"function", TypeRole::Function},
    {"range", TypeRole::Range},
    {"duration", TypeRole::Duration},
    {"file-stream", TypeRole::FileStream},
    {"string-stream", TypeRole::StringStream},
    {"plus", TypeRole::Plus},
    {"minus", TypeRole::Minus},
    {"multiplies", TypeRole::Multiplies},
    {"divides", TypeRole::Divides},
};

inline constexpr Spelling<WaitKind> WaitKindSpellings[] = {
    {"none", WaitKind::None},         {"sleep", WaitKind::Sleep},
    {"file", WaitKind::File},         {"socket", WaitKind::Socket},
    {"process", WaitKind::Process},   {"http", WaitKind::Http},
    {"database", WaitKind::Database}, {"condition", WaitKind::Condition},
    {"queue", WaitKind::Queue},       {"thread", WaitKind::Thread},
    {"future", WaitKind::Future},     {"other", WaitKind::Other},
};

inline constexpr Spelling<Success> SuccessSpellings[] = {
    {"zero", Success::Zero},
    {"nonzero", Success::Nonzero},
};

inline constexpr Spelling<OnDrop> OnDropSpellings[] = {
    {"detaches", OnDrop::Detaches},
    {"waits", OnDrop::Waits},
    {"fails", OnDrop::Fails},
};

inline constexpr Spelling<Word> WordSpellings[] = {
    {"reduce", Word::Reduce},   {"parallel-for", Word::ParallelFor},
    {"flatten", Word::Flatten}, {"run-and-join", Word::RunAndJoin},
    {"join", Word::Join},       {"managed-block", Word::ManagedBlock},
    {"isolate", Word::Isolate}, {"per-worker", Word::PerWorker},
};

template <typename Enum>
std::optional<Enum> valueSpelled(llvm::ArrayRef<Spelling<Enum>> Spellings,
                                 llvm::StringRef Text) {
  for (const Spelling<Enum> &Each : Spellings)
    if (Each.Text == Text)
      return Each.Value;
  return std::nullopt;
}

} // namespace forkjoin

#endif // FORKJOIN_MODEL_SPELLING_H
