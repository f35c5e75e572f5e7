#include "trace/Condense.h"
#include "facts/Limits.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <unordered_map>

namespace forkjoin {
namespace {

class Condenser {
public:
  Condenser(Machine &State, const Task &Runner, Summary &Out)
      : State(State), Run(State.Out), Runner(Runner), Start(Runner.Body->Start),
        Out(Out) {}

  void run(llvm::ArrayRef<TermRef> Inputs, TermRef Result);

private:
  /// The ways in which one effect has been seen to happen.
  struct Sightings {
    llvm::SmallVector<std::pair<const Scope *, uint64_t>, 1> Conditions;
    bool IsBlurred = false;
  };

  bool isPrivate(TermRef Address) const;
  bool mattersToCaller(const Event &Step) const;
  uint64_t shapeOf(TermRef Value);
  uint64_t shapeOf(const Scope *Test);
  uint64_t identityOf(const Event &Step, uint64_t Subject);
  TermRef withoutSubscripts(TermRef Address);
  void consider(const Event &Step);
  void add(const Event &Step, TermRef Subject, bool IsBlurred);

  TermRef copy(TermRef Value);
  uint32_t copy(const Scope *Inner);
  uint32_t copy(const Protection &Under);

  Machine &State;
  const Trace &Run;
  const Task &Runner;
  const Tick Start;
  Summary &Out;

  llvm::DenseMap<TermRef, uint64_t> Shapes;
  llvm::DenseMap<const Scope *, uint64_t> ShapesOfTests;
  std::unordered_map<uint64_t, Sightings> Seen;
  std::unordered_map<uint64_t, unsigned> SubscriptsSeen;
  llvm::DenseMap<TermRef, TermRef> Copies;
  llvm::DenseMap<const Scope *, uint32_t> Contexts;
  llvm::DenseMap<std::pair<const void *, const void *>, uint32_t> Protections;
};

bool Condenser::isPrivate(TermRef Address) const {
  const TermRef Root = AccessPath(Address).Root;
  return Root->variesSince(Start) || Root->is(TermKind::Constant);
}

bool Condenser::mattersToCaller(const Event &Step) const {
  if (Step.In->isInside(ScopeKind::Elsewhere))
    return false;
  switch (Step.Kind) {
  case EventKind::Read:
  case EventKind::Write:
  case EventKind::Atomic:
  case EventKind::Signal:
  case EventKind::Lock:
    return Step.Subject && !isPrivate(Step.Subject);
  case EventKind::UnknownCall:
    return Step.has(Postponed) ||
           (Step.has(OnStream) && Step.task() == &Runner);
  case EventKind::Join:
    return Step.Tasks.empty() && Step.Subject && !isPrivate(Step.Subject);
  // The function's own trace judges what happens in its tasks.
  case EventKind::Block:
  case EventKind::Spin:
  case EventKind::Log:
  case EventKind::Throw:
  case EventKind::Exit:
  case EventKind::MakePool:
    return Step.task() == &Runner;
  case EventKind::Fork:
    return Step.task() == &Runner && !Step.Tasks[0]->InGraph &&
           Step.Tasks[0]->Kind != TaskKind::Worksharing &&
           (Step.Tasks[0]->Held.Joined || Step.Tasks[0]->ownsThread());
  default:
    return false;
  }
}

/// Equal for terms that differ only in unknowns which the function made up.
uint64_t Condenser::shapeOf(TermRef Value) {
  if (!Value)
    return 0;
  if (!Value->variesSince(Start))
    return Value->Id;
  if (const auto Known = Shapes.find(Value); Known != Shapes.end())
    return Known->second;
  llvm::hash_code Hash = llvm::hash_combine(
      Value->Kind, Value->Origins, Value->Name, Value->Value,
      llvm::hash_combine_range(Value->Factors.begin(), Value->Factors.end()));
  for (const TermRef Operand : Value->Operands)
    Hash = llvm::hash_combine(Hash, shapeOf(Operand));
  return Shapes[Value] = Hash;
}

/// Of the conditions from \p Test outwards that a caller's values can affect.
uint64_t Condenser::shapeOf(const Scope *Test) {
  llvm::SmallVector<const Scope *, 8> Unknown;
  for (; Test && !ShapesOfTests.contains(Test); Test = Test->outerCondition())
    Unknown.push_back(Test);
  uint64_t Shape = ShapesOfTests.lookup(Test);
  for (const Scope *Next : llvm::reverse(Unknown)) {
    if (Next->Condition->has(FromCaller | FromGlobal | FromCounter |
                             FromWorker) &&
        !Next->IsAssertion)
      Shape += llvm::hash_combine(shapeOf(Next->Condition), Next->Holds);
    ShapesOfTests[Next] = Shape;
  }
  return Shape;
}

/// One read stands for all reads of its place; a write is a finding's own line.
uint64_t Condenser::identityOf(const Event &Step, uint64_t Subject) {
  const auto IsInside = [&](ScopeKind Kind) { return Step.In->isInside(Kind); };
  const SourcePoint At =
      Step.is(EventKind::Read) ? SourcePoint() : Run.Linked.locate(Step.Where);
  llvm::hash_code Hash = llvm::hash_combine(
      Step.Kind, Step.Flags, Step.IsIndivisible, Subject, At.Path, At.Offset,
      Step.State.Passed.empty(), IsInside(ScopeKind::Once),
      IsInside(ScopeKind::Trusted), IsInside(ScopeKind::Managed),
      Step.is(EventKind::Throw) && IsInside(ScopeKind::Try));
  for (const HeldLock &Lock : Step.State.Locks)
    Hash = llvm::hash_combine(Hash, shapeOf(Lock.Address), Lock.How, !Lock.If);
  if (Step.has(Postponed)) {
    Hash = llvm::hash_combine(Hash, shapeOf(Step.Value));
    for (const TermRef Value : Step.Arguments)
      Hash = llvm::hash_combine(Hash, Value->isArithmetic() || isPrivate(Value)
                                          ? 0
                                          : AccessPath(Value).shape());
  }
  return Hash;
}

TermRef Condenser::withoutSubscripts(TermRef Address) {
  return Run.Make.substitute(Address, [&](TermRef Piece) -> TermRef {
    if (!Piece->is(TermKind::Element))
      return nullptr;
    return Run.Make.element(withoutSubscripts(Piece->operand(0)),
                            Run.Make.symbol(), Piece->Value);
  });
}

void Condenser::consider(const Event &Step) {
  TermRef Subject = Step.Subject;
  const bool HasPlace = Step.isAccess() || Step.is(EventKind::Atomic) ||
                        Step.is(EventKind::Signal) || Step.is(EventKind::Lock);
  uint64_t Identity = identityOf(Step, HasPlace ? shapeOf(Subject)
                                       : Subject && !isPrivate(Subject)
                                           ? AccessPath(Subject).shape()
                                           : 0);
  bool IsVague = false;
  if (HasPlace && !Seen.contains(Identity)) {
    const uint64_t Array = identityOf(Step, AccessPath(Subject).shape());
    IsVague = ++SubscriptsSeen[Array] > limit::Subscripts;
    if (IsVague)
      Identity = Array;
  }
  Sightings &Known = Seen[Identity];
  // Whatever came before a signal is ordered by the last one.
  const bool Signals = Step.is(EventKind::Signal) ||
                       (Step.is(EventKind::Atomic) && Step.has(Updates));
  if (Signals && Known.Conditions.size() < limit::Conditions) {
    Known.Conditions.emplace_back(nullptr, 0);
    return add(Step, Subject, false);
  }
  const Scope *const Test = Step.In->InCondition;
  const uint64_t Shape = shapeOf(Test);
  if (Known.IsBlurred || llvm::any_of(Known.Conditions, [&](auto Earlier) {
        return Earlier.second == 0 || Earlier.second == Shape ||
               Step.In->isWithin(*Earlier.first);
      }))
    return;
  Known.IsBlurred =
      IsVague || (Known.Conditions.size() == limit::Conditions && Shape != 0);
  Known.Conditions.emplace_back(Test, Shape);
  // Of anything but an access or a call, the first few ways are enough.
  if (!Known.IsBlurred || Step.isAccess() || Step.has(Postponed))
    add(Step, IsVague ? withoutSubscripts(Subject) : Subject,
        Known.IsBlurred && Step.isAccess());
}

void Condenser::add(const Event &Step, TermRef Subject, bool IsBlurred) {
  if (Out.Effects.size() >= limit::Effects) {
    const Gap Full{Gap::SummaryIsFull, Runner.Where};
    if (Out.Gaps.empty())
      Out.Gaps.push_back(Full);
    return;
  }
  Summary::Effect Added;
  static_cast<Action &>(Added) = Step;
  Added.Flags |= IsBlurred ? Blurred : 0;
  Added.Subject = copy(Subject);
  Added.Value = Step.is(EventKind::Read) ? nullptr : copy(Step.Value);
  Added.Arguments = Out.Make.keep<TermRef>(llvm::map_to_vector<4>(
      Step.Arguments, [&](TermRef Value) { return copy(Value); }));
  if (Step.is(EventKind::Fork)) {
    const Task &Started = *Step.Tasks[0];
    Added.Starts = Out.Forks.size();
    Out.Forks.push_back(Started);
    Added.Value = copy(Started.Enabled);
    Added.Subject = copy(Started.Pool);
  }
  const Scope *In = Step.In;
  // A blurred access keeps its place in the code, and none of its conditions.
  while (IsBlurred && In->InCondition)
    In = In->InCondition->Parent;
  Added.In = copy(In);
  Added.Under = copy(Step.State);
  Out.Effects.push_back(Added);
}

TermRef Condenser::copy(TermRef Value) {
  if (!Value)
    return nullptr;
  if (const TermRef Known = Copies.lookup(Value))
    return Known;
  TermRef Made = nullptr;
  if (Value->isUnique() || Value->is(TermKind::Fill)) {
    Made = Out.Make.another(Value->isUnique() ? *Value : *Run.Make.symbol(),
                            /*KeepsAge=*/true);
    if (Value->variesSince(Start))
      Out.Unknowns.push_back(Made);
  } else {
    Made = Out.Make.rebuild(
        *Value, llvm::map_to_vector<4>(Value->Operands, [&](TermRef Operand) {
          return copy(Operand);
        }));
  }
  return Copies[Value] = Made;
}

uint32_t Condenser::copy(const Scope *Inner) {
  llvm::SmallVector<const Scope *, 8> Uncopied;
  // The outermost call is the function itself.
  for (; Inner->Height > Runner.Body->Height + 1 && !Contexts.contains(Inner);
       Inner = Inner->Parent)
    Uncopied.push_back(Inner);
  uint32_t Index = Contexts.contains(Inner) ? Contexts[Inner] : NoId;
  for (const Scope *Next : llvm::reverse(Uncopied)) {
    const bool IsOfInnerTask =
        Next->Kind == ScopeKind::Task || Next->Kind == ScopeKind::InPool ||
        Next->Kind == ScopeKind::Single || Next->Kind == ScopeKind::Section ||
        Next->Kind == ScopeKind::Master;
    const bool IsSettled = Next->Kind == ScopeKind::Guard && !Next->Counter &&
                           Next->Condition->is(TermKind::Constant);
    if (!IsOfInnerTask && !IsSettled && Next->Kind != ScopeKind::Summary) {
      Summary::Context Made{*Next, Index};
      Made.Condition = copy(Next->Condition);
      Made.Counter = copy(Next->Counter);
      Index = Out.Contexts.size();
      Out.Contexts.push_back(Made);
    }
    Contexts[Next] = Index;
  }
  return Index;
}

uint32_t Condenser::copy(const Protection &Under) {
  const auto [Entry, IsNew] = Protections.try_emplace(
      {Under.Locks.empty() ? nullptr : Under.Locks.data(),
       Under.Passed.empty() ? nullptr : Under.Passed.data()},
      Out.Protections.size());
  if (!IsNew)
    return Entry->second;
  llvm::SmallVector<HeldLock, 4> Locks(Under.Locks);
  for (HeldLock &Lock : Locks) {
    Lock.Address = copy(Lock.Address);
    Lock.If = copy(Lock.If);
  }
  llvm::SmallVector<Passage, 4> Passed;
  for (Passage Gate : Under.Passed)
    if (!isPrivate(Gate.Object)) {
      Gate.Object = copy(Gate.Object);
      Gate.Seen = copy(Gate.Seen);
      Gate.Condition = copy(Gate.Condition);
      Passed.push_back(Gate);
    }
  Out.Protections.push_back(
      {Out.Make.keep<HeldLock>(Locks), Out.Make.keep<Passage>(Passed)});
  return Entry->second;
}

void Condenser::run(llvm::ArrayRef<TermRef> Inputs, TermRef Result) {
  Out.This = copy(Inputs.front());
  for (const TermRef Parameter : Inputs.drop_front())
    Out.Parameters.push_back(copy(Parameter));
  Out.Worker = copy(Runner.Worker);
  for (const Event &Step : Run.Events)
    if (mattersToCaller(Step))
      consider(Step);
  // One gap is enough to say that it is not whole.
  if (const auto First = llvm::find_if(
          Run.Gaps,
          [](const Gap &Stop) { return Stop.Why != Gap::UnknownBody; });
      First != Run.Gaps.end() && Out.Gaps.empty())
    Out.Gaps.push_back(*First);

  Out.Returns = State.Now.Live || !Run.Complete;
  Out.LeavesProtection = copy(State.Now);
  Out.Result = copy(Result);
  const auto Written = State.Mem.writtenSince(0, Start);
  for (const TermRef Address : Written.getArrayRef().take_front(limit::Effects))
    Out.Stores.emplace_back(copy(Address), copy(State.Mem.load(Address)));
  llvm::sort(Out.Unknowns,
             [](TermRef A, TermRef B) { return A->Born < B->Born; });
  Out.Make.seal();
  Out.Contexts.shrink_to_fit();
  Out.Effects.shrink_to_fit();
}

} // namespace

void condense(Machine &State, const Task &Runner,
              llvm::ArrayRef<TermRef> Inputs, TermRef Result, Summary &Out) {
  Condenser(State, Runner, Out).run(Inputs, Result);
}

} // namespace forkjoin
