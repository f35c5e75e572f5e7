#include "trace/Lifetimes.h"
#include "trace/Exclusion.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

using Uses = llvm::DenseMap<TermRef, Place>;

Uses localsUsedBy(const Trace &Run, const Task &User) {
  Uses Found;
  const auto Note = [&](TermRef Address, Place Where) {
    if (Address && Address->isAddress() && rootOf(Address)->isLocal() &&
        !rootOf(Address)->variesSince(User.Body->Start))
      Found.try_emplace(rootOf(Address), Where);
  };
  for (auto [Address, Where] : User.Borrows)
    if (Address->is(TermKind::Variable))
      Note(Address, Where);
  for (const Event &Inner : Run.eventsIn(User)) {
    if (Inner.isAccess() || Inner.is(EventKind::Atomic) ||
        Inner.is(EventKind::Lock))
      Note(Inner.Subject, Inner.Where);
    if (Inner.is(EventKind::UnknownCall))
      for (const TermRef Argument : Inner.Arguments)
        Note(Argument, Inner.Where);
  }
  return Found;
}

} // namespace

std::vector<Dangling> findDangling(const Trace &Run) {
  std::vector<Dangling> Found;
  llvm::DenseMap<const Task *, Uses> UsesOf;
  for (const Event &Death : Run.Events) {
    if (!Death.is(EventKind::Die) || Death.In->isInside(ScopeKind::Elsewhere))
      continue;
    for (const PendingTask Entry : Death.State.Pending) {
      const Task &User = *Entry.Which;
      // The local that its handle went into may wait for it unseen.
      const bool MayBeJoined = User.Escaped && !User.Joined && User.Holder &&
                               rootOf(User.Holder)->isLocal();
      // A graph matters if it runs later, here or for some caller.
      const bool WillRun = Entry.Started || User.RunEvent > Death.Index ||
                           (!User.Runs && !User.Means.has(Constructs) &&
                            User.Subject && !rootOf(User.Subject)->isLocal());
      if (MayBeJoined || User.IsSerial || !WillRun ||
          followsHandshake(Death, User.Body->Start))
        continue;
      auto [Known, IsNew] = UsesOf.try_emplace(&User);
      if (IsNew)
        Known->second = localsUsedBy(Run, User);
      if (auto Use = Known->second.find(Death.Subject);
          Use != Known->second.end()) {
        Found.push_back({&User, &Death, Use->second});
        Known->second.erase(Use);
      }
    }
  }
  return Found;
}

} // namespace forkjoin
