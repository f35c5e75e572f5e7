#include "pools/Workers.h"
#include "facts/Limits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin::pools {

bool anyNode(const Program &Linked, FunctionId Id,
             llvm::function_ref<bool(const Node &)> Visit) {
  const FileFacts &Facts = Linked.units()[Id.Unit];
  llvm::SmallVector<NodeId, 32> Open;
  if (Linked.function(Id).Body != NoId)
    Open.push_back(Linked.function(Id).Body);
  while (!Open.empty()) {
    const Node &Step = Facts.Nodes[Open.pop_back_val()];
    if (Visit(Step))
      return true;
    llvm::append_range(Open, Facts.operandsOf(Step));
  }
  return false;
}

static std::vector<FunctionId> startersOfThreads(DataFlow &Flows) {
  const Program &Linked = Flows.Linked;
  const auto Starts = [](const Meaning &Means) {
    return Means.Does == Role::ForkThread;
  };
  std::vector<FunctionId> Found;
  for (uint32_t Unit = 0; Unit < Linked.units().size(); ++Unit) {
    const FileFacts &Facts = Linked.units()[Unit];
    if (llvm::none_of(Facts.Meanings, Starts))
      continue;
    for (FunctionId Id{Unit, 0}; Id.Index < Facts.Functions.size(); ++Id.Index)
      if (anyNode(Linked, Id, [&](const Node &Step) {
            return Step.Kind == Op::Library &&
                   Starts(Facts.Meanings[Step.Value]);
          }))
        Found.push_back(Id);
  }
  for (const FunctionId Id : Found)
    if (Linked.function(Id).has(IsMethod))
      Flows.ThreadClasses.insert(scopeOf(Linked.nameOf(Id)));
  return Found;
}

/// Goes up from where threads start, until it is known what they run and that
/// there are many.
static llvm::MapVector<uint64_t, Worker> findThreads(DataFlow &Flows,
                                                     CallersOf Callers) {
  const Program &Linked = Flows.Linked;
  llvm::MapVector<uint64_t, Worker> Found;
  llvm::DenseSet<uint64_t> Seen;
  std::vector<FunctionId> Level = startersOfThreads(Flows);
  for (unsigned Height = 0; Height < limit::PoolLayers; ++Height)
    for (const FunctionId Id : std::exchange(Level, {})) {
      if (!Seen.insert(Id.key()).second)
        continue;
      const Conduct &Does = Flows.of(Id, limit::PoolLayers);
      if (llvm::any_of(Does.Starts, [](const ThreadStart &Start) {
            return !Start.NamedIn || !(Start.IsRepeated || Start.IsMadeInLoop);
          }))
        llvm::append_range(Level, Callers(Id));
      for (const ThreadStart &Start : Does.Starts) {
        if (!Start.NamedIn)
          continue;
        for (const FunctionId Code :
             Linked.overridesOf(FunctionId::fromKey(Start.Target.Number))) {
          Worker &Known =
              Found.insert({Code.key(), {Code, Start, {}}}).first->second;
          Known.Start.IsRepeated |= Start.IsRepeated;
          Known.Start.IsMadeInLoop |= Start.IsMadeInLoop;
          if (Known.Starters.empty() || Known.Starters.back() != Id)
            Known.Starters.push_back(Id);
        }
      }
    }
  return Found;
}

/// Whether the thread changes the member at \p Position of \p Target, or moves
/// on through its elements.
static bool takesFrom(const Path &Target, unsigned Position,
                      const Conduct &Does, const MemberTable &Members) {
  const auto IsAt = [&](const Path &Address) {
    const auto Anchors = anchorsOf(Address, Members);
    return !Anchors.empty() &&
           llvm::all_of(llvm::zip(Address.steps().drop_front(Anchors.back()),
                                  Target.steps().drop_front(Position)),
                        [](auto Steps) {
                          return std::get<0>(Steps) == std::get<1>(Steps);
                        });
  };
  return llvm::any_of(Does.Changes,
                      [&](const Change &Made) { return IsAt(Made.Address); }) ||
         llvm::any_of(Does.Picks, [&](const Pick &Chosen) {
           return IsAt(Chosen.Array) &&
                  llvm::any_of(Does.Changes, [&](const Change &Made) {
                    return Made.Address.lastMember() == Chosen.Index;
                  });
         });
}

static void findSites(Worker &Thread, const MemberTable &Members) {
  const Conduct &Does = *Thread.Does;
  const auto Add = [&](const Invocation &Call) {
    const auto Anchors = anchorsOf(Call.Target, Members);
    const auto *Queue = llvm::find_if(Anchors, [&](unsigned Position) {
      return Call.IsInLoop && takesFrom(Call.Target, Position, Does, Members);
    });
    if (!Anchors.empty())
      Thread.Sites.push_back({Call, Queue == Anchors.end()
                                        ? std::nullopt
                                        : std::optional(*Queue)});
  };
  for (const Invocation &Call : Does.Invocations) {
    if (Call.IsDeferred)
      continue;
    Add(Call);
    // The thread may keep the work in a member of its own for a while.
    const auto Steps = Call.Target.steps();
    for (const Change &Moved : Does.Changes) {
      const auto *Kept = llvm::find(Steps, Moved.Address.lastMember());
      if (!Moved.Source.hasMembers() || !Moved.Address.hasMembers() ||
          Kept == Steps.end() ||
          llvm::is_contained(Moved.Source.steps(), *Kept))
        continue;
      Invocation Earlier = Call;
      Earlier.Target = Moved.Source;
      while (++Kept != Steps.end())
        Earlier.Target = Earlier.Target.then(*Kept);
      Add(Earlier);
    }
  }
}

std::vector<Worker> findWorkers(DataFlow &Flows, CallersOf Callers) {
  std::vector<Worker> All;
  for (auto &[Key, Thread] : findThreads(Flows, Callers))
    All.push_back(std::move(Thread));
  // A class of threads leaves their code to a virtual method.
  llvm::DenseSet<uint64_t> Overrides;
  for (size_t Index = 0, Named = All.size(); Index < Named; ++Index)
    for (const Invocation &Call :
         Flows.of(All[Index].Code, limit::WorkerDepth).Invocations)
      if (Call.Method && !Call.IsInLoop && !Call.IsDeferred)
        for (const FunctionId Code : Flows.Linked.overridesOf(Call.Method))
          if (Overrides.insert(Code.key()).second)
            All.push_back({Code, All[Index].Start, All[Index].Starters});
  for (Worker &Thread : All) {
    Thread.Does = &Flows.of(Thread.Code, limit::WorkerDepth);
    findSites(Thread, Flows.Members);
  }
  // Each file that includes a pool's header has a copy of its worker.
  std::vector<Worker> Distinct;
  std::map<std::pair<SourcePoint, std::vector<MemberId>>, size_t> Known;
  for (Worker &Thread : All) {
    if (Thread.Sites.empty())
      continue;
    std::vector<MemberId> Used;
    for (const WorkSite &Site : Thread.Sites)
      llvm::append_range(Used, Site.Call.Target.steps());
    const auto [Entry, IsNew] = Known.try_emplace(
        {Flows.Linked.locate(Flows.Linked.placeOf(Thread.Code)),
         std::move(Used)},
        Distinct.size());
    if (IsNew) {
      Distinct.push_back(std::move(Thread));
      continue;
    }
    Worker &First = Distinct[Entry->second];
    First.Start.IsRepeated |= Thread.Start.IsRepeated;
    First.Start.IsMadeInLoop |= Thread.Start.IsMadeInLoop;
    llvm::append_range(First.Starters, Thread.Starters);
  }
  return Distinct;
}

} // namespace forkjoin::pools
