#include "races/Lifetimes.h"
#include "races/Order.h"

namespace forkjoin {
namespace {

using Uses = llvm::DenseMap<TermRef, Place>;

/// The locals and the objects on the heap that are older than \p User.
Uses objectsUsedBy(const Trace &Run, const Task &User) {
  Uses Found;
  const auto Note = [&](TermRef Address, Place Where) {
    const TermRef Root = Address ? rootOf(Address) : nullptr;
    if (Root && Root->is(TermKind::Variable) && !Root->isGlobal() &&
        !Root->variesSince(User.Body->Start))
      Found.try_emplace(Root, Where);
  };
  for (auto [Address, Where] : User.Borrows)
    if (Address->isLocal())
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
  Order Ordered(Run);
  for (const Event &Death : Run.Events) {
    if (!Death.is(EventKind::Die) || Death.In->isInside(ScopeKind::Elsewhere))
      continue;
    for (const PendingTask Entry : Death.State.Pending) {
      const Task &User = *Entry.Which;
      const Ownership &Held = User.Held;
      // The local that its handle went into may wait for it unseen.
      const bool MayBeJoined = Held.Escaped && !Held.Joined && Held.Holder &&
                               rootOf(Held.Holder)->isLocal();
      // A graph matters if it runs later, here or for some caller.
      const bool WillRun = Entry.Started ||
                           User.node().RunEvent > Death.Index ||
                           (!User.runs() && !User.Means.has(Constructs) &&
                            User.Subject && !rootOf(User.Subject)->isLocal());
      if (MayBeJoined || User.IsSerial || !WillRun ||
          Ordered.hasHeardFrom(User, Death))
        continue;
      auto [Known, IsNew] = UsesOf.try_emplace(&User);
      if (IsNew)
        Known->second = objectsUsedBy(Run, User);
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
