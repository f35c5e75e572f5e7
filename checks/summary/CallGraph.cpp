#include "summary/CallGraph.h"
#include "facts/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

constexpr uint64_t Heaviest = uint64_t{1} << 30;

unsigned deedsOf(const Meaning &Means) {
  const Role Does = Means.Does;
  const bool HasTasks = Does >= Role::Fork && Does <= Role::ParallelReduce;
  return MaySynchronise | (HasTasks || Means.has(MakesPool) ? MayFork : 0) |
         (Does == Role::ForkThread ? MayStartThread : 0) |
         (Means.Blocks == WaitKind::Thread ? MayJoinThread : 0) |
         (Means.Blocks >= WaitKind::Socket ? MayWait : 0) |
         (Does >= Role::Lock && Does < Role::Unlock ? MayLock : 0) |
         (Does == Role::Unlock ? MayUnlock : 0);
}

unsigned deedsOf(Construct Kind) {
  switch (Kind) {
  case Construct::Critical:
  case Construct::Atomic:
    return MaySynchronise | MayLock | MayUnlock;
  case Construct::Simd:
    return MayFork;
  case Construct::Parallel:
  case Construct::Teams:
    return MaySynchronise | MayFork;
  default:
    return MaySynchronise | MayFork | SharesTeam;
  }
}

Construct constructOf(const FileFacts &Facts, const Node &Directive) {
  return static_cast<Construct>(
      Facts.Nodes[Facts.operandsOf(Directive).front()].Value);
}

bool writesReceiver(const FileFacts &Facts, const Node &Step) {
  if ((Step.Kind != Op::Store && Step.Kind != Op::Update &&
       Step.Kind != Op::Mutate) ||
      Step.has(Initialises))
    return false;
  const Node *Target = &Facts.Nodes[Facts.operandsOf(Step).front()];
  while (Target->Kind == Op::Field || Target->Kind == Op::Element)
    Target = &Facts.Nodes[Facts.operandsOf(*Target).front()];
  return Target->Kind == Op::This;
}

llvm::StringRef classOfMethod(llvm::StringRef Method) {
  return Method.rsplit("::").first;
}

} // namespace

CallGraph::CallGraph(const Program &Linked) : Linked(Linked) {
  for (const auto [Unit, Facts] : llvm::enumerate(Linked.units())) {
    PerUnit.emplace_back(Facts.Functions.size());
    for (const auto [Index, Each] : llvm::enumerate(Facts.Functions))
      if (Each.Body != NoId)
        Defined.push_back(
            {static_cast<uint32_t>(Unit), static_cast<uint32_t>(Index)});
  }
  for (const FunctionId Id : Defined)
    scan(Id);
  inferPools();
  spreadDeeds();
  findComponents();
  orderTopDown();
}

void CallGraph::scan(FunctionId Id) {
  const FileFacts &Facts = Linked.units()[Id.Unit];
  const Function &Scanned = Linked.function(Id);
  Outline &Own = at(Id);
  Own.Does = Scanned.has(RunsOnWorker) ? MayFork : 0;
  llvm::SmallVector<std::pair<NodeId, bool>, 32> Open{{Scanned.Body, false}};
  for (; !Open.empty(); ++Own.Size) {
    auto [Next, HasTeam] = Open.pop_back_val();
    const Node &Step = Facts.Nodes[Next];
    const auto Operands = Facts.operandsOf(Step);
    Own.Does |= writesReceiver(Facts, Step) ? WritesReceiver : 0;
    switch (Step.Kind) {
    case Op::Library:
      Own.Does |= deedsOf(Facts.Meanings[Step.Value]);
      break;
    case Op::Directive:
      Own.Does |=
          deedsOf(constructOf(Facts, Step)) & ~(HasTeam ? SharesTeam : 0);
      HasTeam |= constructOf(Facts, Step) == Construct::Parallel ||
                 constructOf(Facts, Step) == Construct::Teams;
      break;
    case Op::Call:
    case Op::Function:
      noteCall(Id, Step);
      break;
    case Op::Store:
      noteStoredFunction(Id.Unit, Facts.Nodes[Operands[0]],
                         Facts.Nodes[Operands[1]]);
      break;
    case Op::Init:
      noteStoredFunction(Id.Unit, Step, Facts.Nodes[Operands[0]]);
      break;
    case Op::Clobber:
    case Op::CallValue:
    case Op::Loop:
      Own.Does |= MaySynchronise;
      break;
    default:
      break;
    }
    // A guessed lock names its callee only to have the guess checked.
    for (const NodeId Operand : Operands)
      if (Step.Kind != Op::Library ||
          Facts.Nodes[Operand].Fills != Slot::Setup ||
          !Facts.Meanings[Step.Value].has(IsGuessed))
        Open.emplace_back(Operand, HasTeam);
  }
  if ((Own.Does & MayFork) && Scanned.has(IsMethod) && !Scanned.has(IsLambda))
    ForkingMethods[classOfMethod(Linked.nameOf(Id))].push_back(Id);
  else if ((Own.Does & MayStartThread) && !Scanned.has(IsLambda) &&
           !Scanned.has(IsMain))
    ThreadStarters[Id.Unit].push_back(Id);
}

void CallGraph::noteCall(FunctionId Caller, const Node &Step) {
  const FunctionId Named{Caller.Unit, static_cast<uint32_t>(Step.Value)};
  const Functions Targets = Step.has(Dispatches) ? Linked.overridesOf(Named)
                                                 : Linked.definitionsOf(Named);
  Outline &Own = at(Caller);
  if (Targets.empty() || Step.has(Dispatches))
    Own.Does |= MaySynchronise;
  if (Targets.size() == 1) {
    Own.Callees.push_back(Targets[0]);
  } else if (!Targets.empty()) {
    Own.Weight += limit::SummaryWeight;
    llvm::append_range(Guesses[Caller.key()], Targets);
  }
  for (const FunctionId Callee : Targets) {
    Outline &Called = at(Callee);
    Called.HasAddressTaken |= Step.Kind == Op::Function;
    if (Called.Callers.empty() || Called.Callers.back() != Caller)
      Called.Callers.push_back(Caller);
  }
}

void CallGraph::noteStoredFunction(uint32_t Unit, const Node &Member,
                                   const Node &Value) {
  if (Value.Kind != Op::Function || Member.Value == 0 ||
      (Member.Kind != Op::Field && Member.Kind != Op::Init) ||
      Linked.function({Unit, static_cast<uint32_t>(Value.Value)}).has(IsMethod))
    return;
  const FileFacts &Facts = Linked.units()[Unit];
  Functions &Known =
      Stored[{Facts.Strings[Member.Value], Facts.Strings[Member.Name]}];
  const FunctionId Named{Unit, static_cast<uint32_t>(Value.Value)};
  const Functions Bodies = Linked.definitionsOf(Named);
  for (const FunctionId Target : Bodies.empty() ? Functions{Named} : Bodies)
    if (!llvm::is_contained(Known, Target))
      Known.push_back(Target);
}

void CallGraph::inferPools() {
  Inferred = Pools(Linked, [&](FunctionId Id) -> llvm::ArrayRef<FunctionId> {
    return at(Id).Callers;
  });
  for (const FunctionId Id : Defined)
    if (Inferred.entryOf(Id) || !Inferred.joinedBy(Id).empty())
      at(Id).Does |= MayFork;
}

void CallGraph::spreadDeeds() {
  std::vector<FunctionId> Changed = Defined;
  for (const FunctionId Id : Defined)
    at(Id).Causes = at(Id).Does;
  while (!Changed.empty()) {
    const Outline &Callee = at(Changed.back());
    Changed.pop_back();
    for (const FunctionId Caller : Callee.Callers)
      if (Callee.Causes & ~at(Caller).Causes) {
        at(Caller).Causes |= Callee.Causes;
        Changed.push_back(Caller);
      }
  }
}

/// Tarjan's algorithm, with a stack of its own since call chains may be long.
void CallGraph::findComponents() {
  struct Visit {
    FunctionId Id;
    size_t Depth, Lowest, NextCallee = 0;
  };
  llvm::DenseMap<uint64_t, size_t> DepthOf;
  std::vector<FunctionId> Unfinished;
  std::vector<Visit> Path;
  uint32_t Components = 0;
  const auto Enter = [&](FunctionId Id) {
    DepthOf[Id.key()] = Unfinished.size();
    Path.push_back({Id, Unfinished.size(), Unfinished.size()});
    Unfinished.push_back(Id);
  };
  for (const FunctionId Root : Defined) {
    if (at(Root).Component == NoId)
      Enter(Root);
    while (!Path.empty()) {
      Visit &Top = Path.back();
      if (const auto &Callees = at(Top.Id).Callees;
          Top.NextCallee < Callees.size()) {
        const FunctionId Callee = Callees[Top.NextCallee++];
        if (!DepthOf.contains(Callee.key()))
          Enter(Callee);
        else if (at(Callee).Component == NoId)
          Top.Lowest = std::min(Top.Lowest, DepthOf[Callee.key()]);
        continue;
      }
      const Visit Done = Top;
      Path.pop_back();
      if (Done.Lowest < Done.Depth) {
        Path.back().Lowest = std::min(Path.back().Lowest, Done.Lowest);
        continue;
      }
      const auto Members = llvm::ArrayRef(Unfinished).drop_front(Done.Depth);
      for (const FunctionId Member : Members)
        at(Member).Component = Components;
      ++Components;
      weigh(Members);
      Unfinished.resize(Done.Depth);
    }
  }
}

/// Its own nodes, and the calls that leave its component.
uint64_t CallGraph::weightOutside(FunctionId Id) const {
  const Outline &Own = (*this)[Id];
  uint64_t Total = Own.Size + Own.Weight;
  for (const FunctionId Callee : Own.Callees)
    if ((*this)[Callee].Component != Own.Component)
      Total += isLight(Callee)          ? (*this)[Callee].Weight
               : (*this)[Callee].IsVast ? limit::VastSummaryWeight
                                        : limit::SummaryWeight;
  return std::min(Total, Heaviest);
}

/// Walks a recursion as a trace would, until it has seen \p Enough.
uint64_t
CallGraph::unrolledWeight(FunctionId Id, uint64_t Enough,
                          llvm::SmallDenseMap<uint64_t, unsigned> &OnStack) {
  uint64_t Total = at(Id).Weight;
  ++OnStack[Id.key()];
  for (const FunctionId Callee : at(Id).Callees)
    if (Total <= Enough && at(Callee).Component == at(Id).Component &&
        OnStack[Callee.key()] < limit::Activations)
      Total += unrolledWeight(Callee, Enough - Total, OnStack);
  --OnStack[Id.key()];
  return Total;
}

void CallGraph::weigh(llvm::ArrayRef<FunctionId> Component) {
  for (const FunctionId Id : Component)
    at(Id).Weight = weightOutside(Id);
  if (Component.size() == 1 &&
      !llvm::is_contained(at(Component[0]).Callees, Component[0]))
    return;
  const uint64_t Enough = at(Component[0]).causes(MayFork)
                              ? limit::ForkingRecursionWeight
                              : limit::Weight;
  uint64_t Weight = Component.size() > limit::RecursionMembers ? Heaviest : 0;
  llvm::SmallDenseMap<uint64_t, unsigned> OnStack;
  for (const FunctionId Id : Component)
    if (Weight <= Enough)
      Weight = std::max(Weight, unrolledWeight(Id, Enough, OnStack));
  for (const FunctionId Id : Component) {
    at(Id).Weight = std::min(Weight, Heaviest);
    at(Id).IsTangled = Weight > Enough;
    at(Id).IsVast = Component.size() > limit::RecursionMembers;
  }
}

bool CallGraph::isLight(FunctionId Id) const {
  const Outline &Own = (*this)[Id];
  const Function &Callee = Linked.function(Id);
  // Only a caller knows what a lambda captures, or what a wrapper is to fork.
  const bool NeedsCaller = Callee.has(IsLambda) ||
                           (Callee.has(TakesCallable) && Own.causes(MayFork));
  return !Own.IsTangled &&
         (NeedsCaller ||
          Own.Weight <=
              (Own.causes(MayFork) ? limit::ForkingWeight : limit::Weight));
}

void CallGraph::orderTopDown() {
  // A header's templates and lambdas count only if user code calls them.
  std::vector<FunctionId> Reached;
  llvm::copy_if(Defined, std::back_inserter(Reached), [&](FunctionId Id) {
    const Function &Each = Linked.function(Id);
    return Linked.units()[Id.Unit].Locations[Each.Where].Path == 0 ||
           !(Each.has(IsInstantiation) || Each.has(IsLambda));
  });
  // A depth-first walk leaves a function after its callees. It enters a
  // recursion at the function, not at the lambdas in it.
  std::ranges::sort(Reached, {}, [&](FunctionId Id) {
    return std::pair(!Linked.function(Id).has(OnlyCalledHere), Id.key());
  });
  llvm::DenseSet<uint64_t> Seen;
  std::vector<std::pair<FunctionId, bool>> Walk;
  for (const FunctionId Root : Reached)
    Walk.emplace_back(Root, false);
  while (!Walk.empty()) {
    const auto [Next, IsLeft] = Walk.back();
    Walk.pop_back();
    if (IsLeft) {
      TopDown.push_back(Next);
    } else if (Seen.insert(Next.key()).second) {
      Walk.emplace_back(Next, true);
      for (const FunctionId Callee : at(Next).Callees)
        Walk.emplace_back(Callee, false);
      for (const FunctionId Callee : Guesses.lookup(Next.key()))
        Walk.emplace_back(Callee, false);
    }
  }
  std::reverse(TopDown.begin(), TopDown.end());
}

llvm::ArrayRef<FunctionId>
CallGraph::forkingMethodsBeside(FunctionId Method) const {
  if (!Linked.function(Method).has(IsMethod)) {
    const auto InFile = ThreadStarters.find(Method.Unit);
    if (InFile == ThreadStarters.end() ||
        !((*this)[Method].Does & MayJoinThread))
      return {};
    return InFile->second;
  }
  const auto Found = ForkingMethods.find(classOfMethod(Linked.nameOf(Method)));
  if (Found == ForkingMethods.end())
    return {};
  return Found->second;
}

llvm::ArrayRef<FunctionId> CallGraph::storedIn(llvm::StringRef Class,
                                               llvm::StringRef Member) const {
  const auto Found = Stored.find({Class, Member});
  if (Found == Stored.end())
    return {};
  return Found->second;
}

} // namespace forkjoin
