#include "incremental/Dependencies.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

template <> struct llvm::GraphTraits<forkjoin::Dependencies::Vertex *> {
  using NodeRef = forkjoin::Dependencies::Vertex *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;

  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef Entry) { return Entry; }
  static ChildIteratorType child_begin(NodeRef From) {
    return From->Owner->read(*From).Neighbours.begin();
  }
  static ChildIteratorType child_end(NodeRef From) {
    return From->Owner->read(*From).Neighbours.end();
  }
  // NOLINTEND(readability-identifier-naming)
};

namespace forkjoin {

Dependencies::Dependencies(const CallGraph &Graph,
                           llvm::ArrayRef<uint64_t> Units)
    : Graph(Graph), Linked(Graph.Linked), Units(Units) {
  for (uint32_t Unit = 0; Unit < Units.size(); ++Unit)
    for (const auto [Index, Each] :
         llvm::enumerate(Linked.units()[Unit].Functions))
      if (const FunctionId Id{Unit, static_cast<uint32_t>(Index)};
          Each.Body != NoId && !Graph.isLight(Id))
        Heavy.push_back(Graph[Id].Component);
  llvm::sort(Heavy);
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> Holders;
  for (const FileFacts &Facts : Linked.units())
    for (const Holder &Each : Facts.SingleThreaded)
      Holders.emplace(Facts.Strings[Each.Class], Facts.Strings[Each.Name]);
  for (const auto &[Class, Name] : Holders)
    SingleThreaded = digestOf(SingleThreaded, Class, Name);
}

Dependencies::Vertex &Dependencies::vertexOf(FunctionId Id) {
  return Vertices.try_emplace(Id.key(), Vertex{this, Id}).first->second;
}

/// What can be learnt of a function without entering it.
uint64_t Dependencies::outsideOf(FunctionId Id) {
  const auto [Known, IsNew] = Outsides.try_emplace(Id.key());
  if (!IsNew)
    return Known->second;
  const Pools &Inferred = Graph.pools();
  Outline About = Graph[Id];
  About.Component = 0;
  About.Callees.clear();
  const bool IsCalled = llvm::any_of(
      About.Callers, [&](FunctionId Caller) { return Caller != Id; });
  About.Callers.clear();
  return Known->second =
             Digest(Units)
                 .with(Id, About, IsCalled, Linked.basesOf(Linked.classOf(Id)))
                 .with(Inferred.entryOf(Id), Inferred.joinedBy(Id),
                       Inferred.madeBy(Id))
                 .result();
}

const Dependencies::Link &Dependencies::linkOf(FunctionId Named) {
  const auto [Known, IsNew] = Links.try_emplace(Named.key());
  Link &Made = Known->second;
  if (!IsNew)
    return Made;
  Made.Bodies = Linked.definitionsOf(Named);
  Digest Sum;
  Sum.with(outsideOf(Named), Made.Bodies.size());
  if (Linked.function(Named).has(IsVirtual))
    Made.Bodies = Linked.overridesOf(Named);
  for (const FunctionId Body : Made.Bodies)
    Sum(outsideOf(Body));
  Made.Sum = Sum.result();
  return Made;
}

/// What a pool's workers may call of the work that \p Id is handed.
Functions Dependencies::calledFor(FunctionId Id, const PoolEntry &Entry) const {
  Functions Called;
  for (const ParameterType &Type : Linked.function(Id).Takes)
    for (const uint32_t Index : Type.Calls)
      Called.push_back({Id.Unit, Index});
  const auto AddStored = [&](const Operand &Source) {
    for (const auto &[Class, Name] : Source.Steps)
      llvm::append_range(Called, Graph.storedIn(Class, Name));
  };
  for (const WorkCall &Call : Entry.Calls) {
    if (Call.Method)
      Called.push_back(Call.Method);
    AddStored(Call.Target);
    for (const std::optional<Operand> &Argument : Call.Arguments)
      if (Argument)
        AddStored(*Argument);
  }
  return Called;
}

Dependencies::Vertex &Dependencies::read(Vertex &Wanted) {
  if (std::exchange(Wanted.IsRead, true))
    return Wanted;
  const FunctionId Id = Wanted.Id;
  const FileFacts &Facts = Linked.units()[Id.Unit];
  Digest Sum(Units);
  Sum(outsideOf(Id));
  const auto Reach = [&](llvm::ArrayRef<FunctionId> All) {
    Sum(All.size());
    for (const FunctionId Named : All) {
      const Link &Found = linkOf(Named);
      Sum(Found.Sum);
      for (const FunctionId Body : Found.Bodies)
        Wanted.Neighbours.push_back(&vertexOf(Body));
      if (Linked.function(Named).Body != NoId)
        Wanted.Neighbours.push_back(&vertexOf(Named));
    }
  };
  Reach(Graph.forkingMethodsBeside(Id));
  if (const PoolEntry *Entry = Graph.pools().entryOf(Id))
    Reach(calledFor(Id, *Entry));
  llvm::SmallVector<NodeId, 32> Open{Linked.function(Id).Body};
  while (!Open.empty()) {
    const Node &Step = Facts.Nodes[Open.pop_back_val()];
    llvm::append_range(Open, Facts.operandsOf(Step));
    const auto Value = static_cast<uint32_t>(Step.Value);
    if (Step.Kind >= Op::Call && Step.Kind <= Op::Directive) {
      const SourcePoint At = Linked.locate({Id.Unit, Step.Where});
      Sum.with(Graph.pools().explains(At), Graph.pools().runsStages(At));
    }
    switch (Step.Kind) {
    case Op::Call:
    case Op::Function:
      Reach(FunctionId{Id.Unit, Value});
      break;
    case Op::Field:
    case Op::Init:
      Reach(Graph.storedIn(Facts.Strings[Value], Facts.Strings[Step.Name]));
      break;
    case Op::Unknown:
      Sum(Linked.basesOf(Facts.Strings[Step.Name]));
      break;
    default:
      break;
    }
  }
  Wanted.Around = Sum.result();
  return Wanted;
}

/// Sums do not depend on where the walk entered the cycle.
void Dependencies::finish(llvm::ArrayRef<Vertex *> Cycle) {
  uint64_t Below = 0, Order = 0;
  bool Climbs = false;
  for (const Vertex *Member : Cycle) {
    const uint32_t Component = Graph[Member->Id].Component;
    Below += Member->Around;
    Order += digestOf(Member->Around,
                      llvm::lower_bound(Heavy, Component) - Heavy.begin());
    for (const Vertex *Next : Member->Neighbours) {
      Below += Next->Below;
      Order += Next->Order;
      Climbs |= Next->Climbs || Graph[Next->Id].Component > Component;
    }
  }
  for (Vertex *Member : Cycle) {
    Member->Below = digestOf(Below);
    Member->Order = digestOf(Order);
    Member->Climbs = Climbs;
    Member->IsDone = true;
    Member->Neighbours = std::vector<Vertex *>();
  }
}

uint64_t Dependencies::below(FunctionId Root) {
  Vertex &Start = vertexOf(Root);
  for (auto Cycle = llvm::scc_begin(&Start); !Cycle.isAtEnd(); ++Cycle)
    if (!Cycle->front()->IsDone)
      finish(*Cycle);
  return digestOf(SingleThreaded, Start.Around, Start.Below,
                  Start.Climbs ? Start.Order : 0);
}

} // namespace forkjoin
