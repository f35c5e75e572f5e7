#include "rules/Reporter.h"
#include "rules/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace forkjoin {

static uint64_t hashOf(const SourcePoint &At, const llvm::Twine &More) {
  return llvm::xxh3_64bits(
      (At.Path + ":" + llvm::Twine(At.Offset) + ":" + More).str());
}

static uint64_t routeOf(const Program &Linked, const Event &Access,
                        const Task &Cause) {
  uint64_t Route = 0;
  for (const Scope *Call = Access.In->InCall;
       Call && Call->Start > Cause.Body->Start; Call = Call->outerCall())
    Route = hashOf(Linked.locate(Call->Where), llvm::Twine(Route));
  return Route;
}

Draft &Draft::identify(TermRef Object, const Event &Access, const Task &Cause) {
  Found.Subject = nameOf(Object);
  Found.Aliases = {nameOf(Access.Subject)};
  Found.Cause = Cause.Where;
  Found.CauseFunction = Cause.From->InCall->Name;
  Found.Routes = {routeOf(Linked, Access, Cause)};
  for (const Scope *Call = Cause.From->InCall; Call->outerCall();
       Call = Call->outerCall())
    ++Found.Depth;
  for (const Scope *Way = Access.In->InCondition; Way;
       Way = Way->outerCondition())
    if (Way->Kind == ScopeKind::Guess && Way->Receiver &&
        Way->Receiver->is(TermKind::Symbol) && Way->Receiver->has(FromCaller))
      Found.Guess = Way->Where;
  // One write of one object is one mistake, whatever runs it.
  Found.Mistakes.push_back(
      hashOf(Linked.locate(Found.Where), Found.From->Name + Found.Subject));
  return *this;
}

Draft &Draft::about(llvm::StringRef Name) {
  Found.Subject = Name;
  Found.Routes = {llvm::xxh3_64bits(Name)};
  return *this;
}

Draft &Draft::alsoThrough(const Event &Access, const Task &Cause) {
  Found.Routes.push_back(routeOf(Linked, Access, Cause));
  return *this;
}

Draft &Draft::partOf(const llvm::Twine &Mistake, const llvm::Twine &AsNote) {
  Found.Mistakes.push_back(
      hashOf(Linked.locate(Found.Cause), Found.From->Name + ":" + Mistake));
  Found.AsNote = AsNote.str();
  return *this;
}

Draft &Draft::stemsFrom(Place Source, const llvm::Twine &AsNote) {
  Found.Mistakes.push_back(hashOf(Linked.locate(Source), Found.From->Name));
  Found.AsNote = AsNote.str();
  return *this;
}

Draft &Draft::level(Level Severity) {
  Found.Severity = Severity;
  return *this;
}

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
  if (Enabled.Which->Run)
    Enabled.Which->Run(Run, *this);
}

Draft Reporter::report(Site At, const llvm::Twine &Message) {
  Candidate &Added = Found.emplace_back();
  Added.From = Current.Which;
  Added.Severity = Current.Which->Severity;
  Added.Where = At.Where;
  Added.Message = Message.str();
  if (At.Frame)
    Added.Function = At.Frame->Name;
  return {Run.Linked, Added};
}

llvm::ArrayRef<Dangling> Reporter::dangling() {
  if (!Danglings)
    Danglings = findDangling(Run);
  return *Danglings;
}

} // namespace forkjoin
