#include "rules/Reporter.h"
#include "rules/Wording.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

Draft &Draft::note(Place Where, const llvm::Twine &Message) {
  const auto IsThere = [&](const Note &Earlier) {
    return Earlier.Where == Where;
  };
  constexpr size_t MaxNotes = 24;
  if (Where && Found.Notes.size() < MaxNotes && Where != Found.Where &&
      llvm::none_of(Found.Notes, IsThere))
    Found.Notes.push_back({Where, Message.str()});
  return *this;
}

Draft &Draft::calls(const Scope *Outer, const Scope *Inner) {
  constexpr size_t NotesAtEachEnd = 4;
  llvm::SmallVector<const Scope *, 8> Chain;
  for (const Scope *Call = Inner->InCall; Call && Call->Start > Outer->Start;
       Call = Call->outerCall())
    Chain.push_back(Call);
  for (auto [Index, Call] : llvm::enumerate(llvm::reverse(Chain))) {
    const size_t Left = Chain.size() - Index;
    if (Index < NotesAtEachEnd || Left < NotesAtEachEnd)
      note(Call->Where, calleeOf(*Call) + " is called here");
    else if (Left == NotesAtEachEnd)
      note(Call->Where, calleeOf(*Call) + " is called here" +
                            (Index > NotesAtEachEnd ? ", further down" : ""));
  }
  return *this;
}

Draft &Draft::fork(const Task &Started) {
  if (Started.Kind == TaskKind::Team)
    return note(Started.Where, "every thread runs the region that starts here");
  if (Started.isLoop())
    return note(Started.Where, "iterations run concurrently here");
  return note(Started.Where, Started.ownsThread() ? "the thread is started here"
                                                  : "the task is started here");
}

Draft &Draft::repair(Repair::Kind Wanted, Place Fork,
                     llvm::StringRef Variable) {
  const FileFacts &Facts = Linked.units()[Fork.Unit];
  for (const Repair &Offered : Facts.Repairs) {
    if (Offered.Does != Wanted || Facts.Strings[Offered.Variable] != Variable ||
        Linked.locate({Fork.Unit, Offered.Where}) != Linked.locate(Fork))
      continue;
    for (const Edit &Change : Offered.Edits)
      Found.Fix.push_back({{Fork.Unit, Change.Begin},
                           {Fork.Unit, Change.End},
                           Facts.Strings[Change.Text]});
    break;
  }
  return *this;
}

void Reporter::run(const EnabledCheck &Enabled) {
  Current = Enabled;
  Enabled.Which->Run(Run, *this);
}

Draft Reporter::report(Site At, const llvm::Twine &Message) {
  Finding &Added = Found.emplace_back();
  Added.From = Current.Which;
  Added.Where = At.Where;
  Added.Message = Message.str();
  if (At.Frame)
    Added.Function = At.Frame->Name;
  return {Run.Linked, Added};
}

llvm::ArrayRef<Race> Reporter::races() {
  if (!Races)
    Races = findRaces(Run);
  return *Races;
}

llvm::ArrayRef<Dangling> Reporter::dangling() {
  if (!Danglings)
    Danglings = findDangling(Run);
  return *Danglings;
}

} // namespace forkjoin
