#include "rules/RootReview.h"
#include "pools/Pools.h"
#include "rules/Explanation.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace forkjoin {

static std::vector<Note> inferenceOf(const Task &Started,
                                     const Program &Linked) {
  const PoolEntry *const Entry = Started.Inferred;
  if (!Entry)
    return {};
  const std::string Kind = Started.isLoop() ? "a parallel loop"
                           : Entry->Waits   ? "a fork that waits"
                                            : "a fork";
  std::vector<Note> Notes{
      {Entry->CalledAt, Kind + ", since a thread calls its work here"},
      {Entry->Pool->ThreadStart, Started.HasOneWorker
                                     ? "its one thread starts here"
                                     : "its threads start here"}};
  for (const FunctionId Join : Entry->Pool->Joins)
    if (!Entry->Waits)
      Notes.push_back({Linked.placeOf(Join),
                       ("'" + Linked.nameOf(Join) + "' waits for it").str()});
  return Notes;
}

static void noteTasks(const Trace &Run, llvm::ArrayRef<TaskGap> FromRaces,
                      RootReview &Result) {
  for (const Task *Each : Run.Tasks)
    // The body of a task in a summary has its own trace.
    if (Each->Body->EndEvent > Each->Body->FirstEvent ||
        !Each->From->isInside(ScopeKind::Summary) || !Each->Resolved)
      Result.Tasks.push_back({Each->Where,
                              Each->Name.str(),
                              Each->Library.str(),
                              Each->From->InCall->Name.str(),
                              Each->Resolved,
                              {},
                              inferenceOf(*Each, Run.Linked)});
  llvm::DenseSet<std::tuple<uint64_t, uint64_t, unsigned>> Seen;
  for (const TaskGap &Stop : llvm::concat<const TaskGap>(Run.Gaps, FromRaces))
    for (const Task *Around = Stop.Of; Around; Around = Around->Parent)
      if (Seen.insert({Around->Where.key(), Stop.Where.key(),
                       2U * Stop.Why + Stop.CallerMayKnow})
              .second)
        Result.Gaps.push_back({Around->Where, Stop, Stop.CallerMayKnow});
}

RootReview reviewRoot(FunctionId Root, Tracer &Traces, const Discipline &Locks,
                      const Program &Linked, const ReviewOptions &Options) {
  RootReview Result;
  Result.Root = Root;
  Trace Run(Linked);
  // In a program that turns recovery on, a crash loses only this function.
  llvm::CrashRecoveryContext().RunSafely([&] {
    Traces.trace(Root, Run);
    const auto IsAsked = [&](const Event &Access) {
      return Options.IsAsked(Linked.locate(Access.Where));
    };
    const auto IsHeldByCallers = [&](const HeldLock &Lock) {
      return Locks.isHeldByCallers(Root, Lock.Address);
    };
    const auto IsGuarded = [&](TermRef Element) {
      Result.AsksOfGuards = true;
      return Locks.isGuardedSomewhere(Element);
    };
    RaceQuery Query{IsHeldByCallers, IsGuarded};
    if (Options.IsAsked)
      Query.IsAsked = IsAsked;
    const RaceSearch Searched = findRaces(Run, Query);
    std::deque<Candidate> Found;
    Reporter Out(Run, Searched.Races, Options.SettingsOf(Root.Unit), Found);
    for (const EnabledCheck &Enabled : Out.Values.Checks)
      Out.run(Enabled);
    llvm::move(Found, std::back_inserter(Result.Found));
    noteTasks(Run, Searched.Gaps, Result);
    if (Options.IsAsked)
      Result.Explanations = explain(Run, Searched.Verdicts, IsAsked);
    for (const auto &[Function, How] : Run.Reached)
      Result.Reached.emplace_back(FunctionId::fromKey(Function), How);
    for (const auto &[Function, Call] : Run.Answers)
      Result.Answers.emplace_back(FunctionId::fromKey(Function),
                                  Place::fromKey(Call));
    Result.Complete = Run.Complete;
  });
  return Result;
}

} // namespace forkjoin
