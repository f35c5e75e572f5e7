#include "rules/Explanation.h"
#include "rules/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace forkjoin {

static std::string describe(const Event &Access) {
  return (Access.is(EventKind::Write) ? "the write of " : "the read of ") +
         objectAt(Access.Subject, "an object");
}

static std::string lineOf(const Trace &Run, Place Where) {
  const SourcePoint At = Run.Linked.locate(Where);
  return llvm::formatv("{0}:{1}", llvm::sys::path::filename(At.Path), At.Line);
}

std::vector<Note> explain(const Trace &Run, llvm::ArrayRef<Verdict> Verdicts,
                          llvm::function_ref<bool(const Event &)> IsAsked) {
  llvm::DenseMap<const Event *, llvm::SmallVector<const Verdict *, 2>> Of;
  for (const Verdict &Each : Verdicts) {
    Of[Each.Asked].push_back(&Each);
    Of.try_emplace(Each.Other);
  }
  std::vector<Note> Lines;
  for (const Event &Access : Run.Events) {
    if (!Access.isAccess() || !IsAsked(Access) ||
        (!Access.task() && Access.State.Pending.empty() &&
         Of.count(&Access) == 0))
      continue;
    const auto Found = Of.find(&Access);
    if (Found == Of.end()) {
      const bool IsOwn =
          Access.task() && AccessPath(Access.Subject)
                               .Root->variesSince(Access.task()->PrivateFrom);
      Lines.push_back(
          {Access.Where,
           describe(Access) +
               (IsOwn ? " is of an object that each task has to itself"
                      : " may run beside no access that conflicts")});
      continue;
    }
    for (const Verdict *Each : Found->second)
      Lines.push_back(
          {Access.Where,
           llvm::formatv("{0} may run beside {1}, by the {2} at {3}; {4}",
                         describe(Access),
                         Each->Other == &Access
                             ? "itself"
                             : describe(*Each->Other) + " at " +
                                   lineOf(Run, Each->Other->Where),
                         kindOf(*Each->Cause), lineOf(Run, Each->Cause->Where),
                         Each->Why ? ("excused as " + textOf(*Each->Why).Name +
                                      ": " + textOf(*Each->Why).Reason)
                                         .str()
                                   : "they race")});
  }
  return Lines;
}

} // namespace forkjoin
