#include "pools/Inference.h"
#include "facts/Limits.h"
#include "pools/Signature.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace forkjoin {

using namespace pools;

const Conduct &Inference::conductOf(FunctionId Id) {
  return Flows.of(Id, limit::EntryDepth);
}

void Inference::indexSites() {
  for (const Worker &Thread : Workers)
    for (const WorkSite &Site : Thread.Sites) {
      const Path &Target = Site.Call.Target;
      for (const unsigned Position : anchorsOf(Target, Flows.Members))
        if (!Site.Queue || Position >= *Site.Queue)
          Outlets[Target.Steps[Position]].push_back({&Thread, &Site});
      if (Site.Queue)
        Out.Sites.try_emplace(Linked.locate(Site.Call.Where), false);
      else
        for (const Path &Context : Site.Call.Arguments)
          if (Context.hasMembers())
            Outlets[Context.lastMember()].push_back({&Thread, &Site});
    }
}

/// Those that name a class on the way to a site, or a global that a thread with
/// a site changes.
std::vector<FunctionId> Inference::functionsNearSites() {
  llvm::StringSet<> Owners, Globals;
  const auto Note = [&](const Path &Used, bool WithClasses) {
    for (const unsigned Position : anchorsOf(Used, Flows.Members))
      if (const Member &Each = Flows.Members[Used.Steps[Position]];
          Each.IsGlobal)
        Globals.insert(Each.Name);
      else if (WithClasses)
        Owners.insert(Each.Class);
  };
  for (const Worker &Thread : Workers) {
    for (const WorkSite &Site : Thread.Sites)
      Note(Site.Call.Target, /*WithClasses=*/true);
    for (const Change &Made : Thread.Does->Changes)
      Note(Made.Address, /*WithClasses=*/false);
  }
  std::vector<FunctionId> Found;
  for (uint32_t Unit = 0; Unit < Linked.units().size(); ++Unit) {
    const FileFacts &Facts = Linked.units()[Unit];
    std::vector<bool> IsOwner;
    for (const std::string &Text : Facts.Strings)
      IsOwner.push_back(Owners.contains(Text));
    for (FunctionId Id{Unit, 0}; Id.Index < Facts.Functions.size(); ++Id.Index)
      if (anyNode(Linked, Id, [&](const Node &Step) {
            return Step.Kind == Op::Field || Step.Kind == Op::Init
                       ? IsOwner[Step.Value]
                       : Step.Kind == Op::Global &&
                             Globals.contains(
                                 Facts.Strings[Facts.Globals[Step.Value].Name]);
          }))
        Found.push_back(Id);
  }
  return Found;
}

bool Inference::feeds(const Handover &Store, const WorkSite &Site) const {
  const auto Written = Store.Address.steps(), Read = Site.Call.Target.steps();
  if (!Site.Queue)
    return Store.Address.lastMember() == Site.Call.Target.lastMember() ||
           // A callable may travel as the context of a function that calls it.
           llvm::any_of(Site.Call.Arguments, [&](const Path &Context) {
             return Store.Address.lastMember() == Context.lastMember();
           });
  const auto Queue = Read.drop_front(*Site.Queue);
  if (const auto *Same = llvm::find(Written, Queue[0]); Same != Written.end())
    // Two members of one object are two places, but a list has two ends.
    return Store.Value.IsWrapped || Same + 1 == Written.end() ||
           Queue.size() == 1 || Same[1] == Queue[1] || Same[1] == Contents ||
           Queue[1] == Contents;
  // A list that starts with a dummy node is only ever added to at its tail.
  const llvm::StringRef Owner = Flows.Members[Queue[0]].Class;
  return llvm::is_contained(Queue, Store.Address.lastMember()) &&
         llvm::any_of(Written.drop_back(), [&](MemberId Step) {
           return !Owner.empty() && Flows.Members[Step].Class == Owner;
         });
}

std::vector<Inference::Link> Inference::linksOf(const Conduct &Does) const {
  std::vector<Link> Found;
  for (const Handover &Store : Does.Handovers)
    for (const MemberId Step : Store.Address.steps())
      if (const auto Known = Outlets.find(Step); Known != Outlets.end())
        for (const Outlet &Each : Known->second)
          if (feeds(Store, *Each.Site))
            Found.push_back({Each, &Store});
  return Found;
}

bool Inference::isInClassOf(FunctionId Inner, FunctionId Method) const {
  return Linked.nameOf(Inner).starts_with(scopeOf(Linked.nameOf(Method)).str() +
                                          "::");
}

/// A thread that calls many stored things is doing the program's own work, and
/// much of the program stores one of them. So the call must be in the pool's
/// own files; and a free function too, unless it plainly fills a queue.
bool Inference::mayFeed(FunctionId Id, const Outlet &To) const {
  const auto FileOf = [&](Place Where) {
    return llvm::sys::path::stem(Linked.locate(Where).Path);
  };
  const Worker &Thread = *To.Thread;
  const llvm::StringRef Own = FileOf(Linked.placeOf(Id));
  const auto IsBeside = [&](FunctionId One) {
    return FileOf(Linked.placeOf(One)) == Own;
  };
  llvm::SmallDenseSet<uint64_t, 8> Calls;
  for (const WorkSite &Site : Thread.Sites)
    Calls.insert(Site.Call.Where.key());
  const bool IsPlain = Calls.size() <= limit::WorkSites;
  if (!IsPlain &&
      !llvm::is_contained({Own, FileOf(Linked.placeOf(Thread.Code))},
                          FileOf(To.Site->Call.Where)))
    return false;
  return Linked.function(Id).has(IsMethod) || (IsPlain && To.Site->Queue) ||
         IsBeside(Thread.Code) || llvm::any_of(Thread.Starters, IsBeside);
}

/// An event loop is run by whoever likes, but a pool starts its own threads.
bool Inference::startsThreadsOf(FunctionId Id, const Worker &Thread) {
  const auto IsOwnMember = [&](const WorkSite &Site) {
    const Path &Target = Site.Call.Target;
    return Site.Queue == anchorsOf(Target, Flows.Members).front() &&
           llvm::any_of(conductOf(Id).Handovers, [&](const Handover &Store) {
             return Store.Address.From == Path::Input &&
                    Store.Address.Number == 0 &&
                    Store.Address.Steps[0] == Target.Steps[*Site.Queue];
           });
  };
  // The queue may be in a base of the class that starts them.
  if (Thread.Start.SharesReceiver && llvm::any_of(Thread.Sites, IsOwnMember))
    return true;
  return llvm::any_of(Thread.Starters, [&](FunctionId Starter) {
    if (Linked.function(Starter).has(IsMain))
      return !Linked.function(Id).has(IsMethod) && Thread.Start.IsRepeated;
    return !Linked.function(Id).has(IsMethod) || isInClassOf(Starter, Id);
  });
}

InferredPool &Inference::poolOf(const Worker &Thread) {
  InferredPool *&Known = PoolAt[Linked.locate(Linked.placeOf(Thread.Code))];
  if (!Known)
    Known = &Out.All.emplace_back(
        InferredPool{Linked.nameOf(Thread.Code), Thread.Start.Where});
  return *Known;
}

std::optional<PoolEntry> Inference::entryFor(FunctionId Id,
                                             llvm::ArrayRef<Link> Links) {
  const Conduct &Does = conductOf(Id);
  const Function &Own = Linked.function(Id);
  const Signature Shape(Flows, Id, Does);
  for (unsigned Parameter = 0; Parameter < Own.NumParameters; ++Parameter) {
    llvm::SmallVector<const Invocation *, 4> Sites;
    const Link *Main = nullptr;
    PoolEntry Made;
    bool IsRepeated = false;
    for (const Link &Each : Links)
      if (Each.Store->Value.isWholeInput() &&
          Each.Store->Value.Number == Parameter + 1 && mayFeed(Id, Each) &&
          startsThreadsOf(Id, *Each.Thread)) {
        Sites.push_back(&Each.Site->Call);
        Main = Main && (Main->Site->Queue || !Each.Site->Queue) ? Main : &Each;
        Made.Waits |= Each.Store->IsAwaited;
        IsRepeated |= Each.Store->IsRepeated;
        Made.CopiesWork |= Each.Store->Value.Length != 0;
      }
    if (!Main || (Made.Calls = Shape.callsOf(Parameter, Sites)).empty())
      continue;
    const Worker &Thread = *Main->Thread;
    const ThreadStart &Start = Thread.Start;
    Made.CalledAt = Main->Site->Call.Where;
    Made.HasOneWorker = !Start.IsRepeated &&
                        !(Start.IsMadeInLoop &&
                          !isInClassOf(Start.NamedIn, Id) && Own.has(IsMethod));
    if (Main->Store->Address.From == Path::Input)
      Made.Input = Main->Store->Address.Number;
    else if (Own.has(IsMethod))
      Made.Input = 0;

    const bool IsIndexed = Shape.suppliesArguments(Made.Calls.front());
    if (!Main->Site->Queue) {
      // Threads that last for one call and wait for one another are the stages
      // of a pipeline, in an order that is not known.
      const bool HasOwnThreads =
          Does.has(StartsThreads) && Does.has(AwaitsTasks);
      if (HasOwnThreads && !Made.HasOneWorker &&
          Thread.Does->has(AwaitsSignal) && Main->Site->Call.IsInLoop)
        Out.Stages.insert(Linked.locate(Made.CalledAt));
      if (!Made.Waits || Made.HasOneWorker ||
          (HasOwnThreads && (!IsIndexed || Thread.Does->has(AwaitsSignal))))
        continue;
      Made.Does = Role::ParallelFor;
    } else if (Made.HasOneWorker && Thread.Does->has(AwaitsNetwork)) {
      continue;
    } else if (Made.Waits) {
      Made.Does = IsRepeated || (IsIndexed && Shape.hasExtent(Made))
                      ? Role::ParallelFor
                      : Role::RunInPool;
    } else if (IsIndexed && (Shape.hasRange() ||
                             (IsRepeated && (Shape.hasExtent(Made) ||
                                             Made.Calls.front().Method)))) {
      Made.Does = Role::ParallelFor;
    }
    if (Made.Does == Role::ParallelFor)
      Shape.placeBounds(Made);
    for (const Choice &Picked : Does.Choices)
      if (Made.Does == Role::Fork && Picked.Input != Made.Input &&
          Picked.Input != Parameter + 1 &&
          llvm::is_contained(Main->Store->Address.steps(),
                             Picked.Array.lastMember()))
        Made.Key = Picked.Input - 1;
    Made.Pool = &poolOf(Thread);
    const llvm::StringRef Scope = scopeOf(Linked.nameOf(Id));
    if (Served.insert({&Thread, Scope}).second)
      for (const FunctionId Starter : Thread.Starters)
        if (scopeOf(Linked.nameOf(Starter)) == Scope &&
            !Linked.function(Starter).has(IsMain))
          Out.Makers[Starter.key()] = Made.Pool;
    return Made;
  }
  return std::nullopt;
}

/// The lowest function that will do is an entry. One above it is too if it is
/// part of the pool, and adds no code of its own that a task would run.
Inference::Layer Inference::layerOf(FunctionId Id) {
  if (const auto [Known, IsNew] =
          Layers.try_emplace(Id.key(), Layer::Unrelated);
      !IsNew)
    return Known->second;
  const Function &Own = Linked.function(Id);
  if (Own.NumParameters == 0 || Own.has(IsLambda))
    return Layer::Unrelated;
  const Conduct &Does = conductOf(Id);
  std::vector<Link> Links = linksOf(Does);
  llvm::erase_if(Links, [](const Link &Each) {
    return !Each.Store->Value.isWholeInput();
  });
  if (Links.empty())
    return Layer::Unrelated;
  bool IsAbove = false, IsPartOfPool = true;
  for (const Link &Each : Links) {
    const FunctionId Below = Each.Store->Through;
    if (!Below || layerOf(Below) < Layer::Entry)
      continue;
    IsAbove = true;
    const bool IsSameClass =
        Own.has(IsMethod) && startsThreadsOf(Id, *Each.Thread);
    const PoolEntry *const Lower = Out.entryOf(Below);
    IsPartOfPool &=
        IsSameClass ||
        (Lower && Linked.function(Below).has(IsPrivate) &&
         !Linked.function(Below).has(TakesCallable) && Own.has(TakesCallable));
  }
  std::optional<PoolEntry> Entry;
  if (IsPartOfPool && Does.has(Synchronises) && !Own.has(IsConstructor))
    Entry = entryFor(Id, Links);
  if (Entry && IsAbove && Does.MakesClosure && Entry->Does == Role::Fork &&
      !Own.has(ReturnsObject))
    Entry.reset();
  if (!Entry)
    return Layers[Id.key()] = IsAbove ? Layer::Wrapper : Layer::Helper;
  if (Own.has(IsMethod))
    if (auto &Known = Classes[scopeOf(Linked.nameOf(Id))];
        !llvm::is_contained(Known, Entry->Pool))
      Known.push_back(Entry->Pool);
  Out.Entries[Id.key()] = std::move(*Entry);
  return Layers[Id.key()] = Layer::Entry;
}

/// A join waits on something that a worker changes, or that lies beside the
/// queue. So does any method of the pool's class that waits.
void Inference::findJoins(llvm::ArrayRef<FunctionId> Near) {
  llvm::DenseMap<MemberId, llvm::SmallVector<InferredPool *, 1>> ByMember;
  llvm::StringMap<llvm::SmallVector<InferredPool *, 1>> ByOwner;
  llvm::DenseMap<uint32_t, llvm::SmallVector<InferredPool *, 1>> ByUnit;
  const auto Note = [](auto &Known, InferredPool *Pool) {
    if (!llvm::is_contained(Known, Pool))
      Known.push_back(Pool);
  };
  const auto ForAnchors = [&](const Path &Used, auto Visit) {
    for (const unsigned Position : anchorsOf(Used, Flows.Members))
      Visit(Used.Steps[Position], Flows.Members[Used.Steps[Position]]);
  };
  llvm::DenseSet<uint64_t> Seen;
  for (const Worker &Thread : Workers) {
    const auto Pool = PoolAt.find(Linked.locate(Linked.placeOf(Thread.Code)));
    if (Pool == PoolAt.end())
      continue;
    Seen.insert(Thread.Code.key());
    for (const Change &Made : Thread.Does->Changes)
      if (const auto Anchors = anchorsOf(Made.Address, Flows.Members);
          !Anchors.empty())
        Note(ByMember[Made.Address.Steps[Anchors.back()]], Pool->second);
    for (const WorkSite &Site : Thread.Sites)
      ForAnchors(Site.Call.Target, [&](MemberId, const Member &Each) {
        Note(Each.IsGlobal ? ByUnit[Thread.Code.Unit] : ByOwner[Each.Class],
             Pool->second);
      });
  }
  llvm::MapVector<uint64_t, llvm::SmallVector<InferredPool *, 1>> Found;
  const auto Consider = [&](FunctionId Id) {
    const Function &Own = Linked.function(Id);
    if (Own.Body == NoId || Own.has(IsLambda) || Out.entryOf(Id) ||
        !Seen.insert(Id.key()).second)
      return;
    auto Joined = Classes.lookup(scopeOf(Linked.nameOf(Id)));
    if (Own.has(IsConstructor)) {
      if (!Joined.empty())
        Out.Makers[Id.key()] = Joined.front();
      return;
    }
    const Conduct &Does = conductOf(Id);
    if (!Does.waits() || Does.has(StartsThreads) || !linksOf(Does).empty())
      return;
    for (const Path &Subject : Does.Awaited)
      ForAnchors(Subject, [&](MemberId Step, const Member &Each) {
        for (InferredPool *Pool : ByMember.lookup(Step))
          Note(Joined, Pool);
        for (InferredPool *Pool : Each.IsGlobal ? ByUnit.lookup(Id.Unit)
                                                : ByOwner.lookup(Each.Class))
          Note(Joined, Pool);
      });
    if (!Joined.empty())
      Found[Id.key()] = Joined;
  };
  llvm::for_each(Near, Consider);
  for (uint32_t Unit = 0; Unit < Linked.units().size(); ++Unit)
    for (FunctionId Id{Unit, 0};
         Id.Index < Linked.units()[Unit].Functions.size(); ++Id.Index)
      if (Classes.contains(scopeOf(Linked.nameOf(Id))))
        Consider(Id);
  for (const auto &[Key, Joined] : Found) {
    const FunctionId Id = FunctionId::fromKey(Key);
    // A user of the pool is followed down to the pool's own functions.
    if (!Classes.contains(scopeOf(Linked.nameOf(Id))) &&
        anyNode(Linked, Id, [&](const Node &Step) {
          return Step.Kind == Op::Call &&
                 llvm::any_of(Linked.definitionsOf(
                                  {Id.Unit, static_cast<uint32_t>(Step.Value)}),
                              [&](FunctionId Callee) {
                                return Out.entryOf(Callee) ||
                                       (Callee != Id &&
                                        Found.count(Callee.key()));
                              });
        }))
      continue;
    for (InferredPool *Pool : Joined) {
      Out.Joins[Key].push_back(Pool);
      if (!Linked.function(Id).has(IsPrivate) &&
          llvm::none_of(Pool->Joins, [&](FunctionId Old) {
            return Linked.nameOf(Old) == Linked.nameOf(Id);
          }))
        Pool->Joins.push_back(Id);
    }
  }
}

/// A site is explained if an entry feeds it, and nothing goes round the entries
/// to give it code of its own.
void Inference::explainSites(llvm::ArrayRef<FunctionId> Near) {
  for (const auto &[Key, Entry] : Out.Entries)
    for (const Link &Each : linksOf(conductOf(FunctionId::fromKey(Key))))
      Out.Sites[Linked.locate(Each.Site->Call.Where)] = true;
  // A join may take work out of the queue too.
  for (const uint64_t Key : llvm::make_first_range(Out.Joins))
    for (const Invocation &Call :
         conductOf(FunctionId::fromKey(Key)).Invocations)
      if (llvm::any_of(Call.Target.steps(), [&](MemberId Step) {
            return llvm::any_of(Outlets.lookup(Step), [&](const Outlet &Each) {
              return Each.Site->Queue &&
                     Each.Site->Call.Target.Steps[*Each.Site->Queue] == Step;
            });
          }))
        Out.Sites[Linked.locate(Call.Where)] = true;
  for (const FunctionId Id : Near)
    if (!Out.entryOf(Id))
      for (const Link &Each : linksOf(conductOf(Id)))
        if (Each.Site->Queue && Each.Store->Value.From == Path::Code &&
            !Each.Store->Through)
          Out.Sites[Linked.locate(Each.Site->Call.Where)] = false;
}

void Inference::run() {
  Workers = findWorkers(Flows, Callers);
  if (Workers.empty())
    return;
  indexSites();
  const std::vector<FunctionId> Near = functionsNearSites();
  std::vector<FunctionId> Level = Near;
  llvm::DenseSet<uint64_t> Seen;
  for (unsigned Height = 0; Height < limit::EntryDepth; ++Height)
    for (const FunctionId Id : std::exchange(Level, {})) {
      const Layer Is = layerOf(Id);
      if (Is == Layer::Unrelated || !Seen.insert(Id.key()).second)
        continue;
      for (const FunctionId Caller : Callers(Id))
        if (Is == Layer::Helper ? Height < limit::PoolLayers
                                : Linked.function(Id).has(IsPrivate) ||
                                      (Linked.function(Id).has(IsMethod) &&
                                       isInClassOf(Caller, Id)))
          Level.push_back(Caller);
    }
  if (Out.Entries.empty())
    return;
  findJoins(Near);
  explainSites(Near);
}

} // namespace forkjoin
