#include "pools/FlowWalk.h"
#include "pools/Locals.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin::pools {
namespace {

using Inputs = llvm::SmallVector<Paths, 4>;

class Walker {
public:
  Walker(DataFlow &Flows, FunctionId Id, unsigned Depth)
      : Flows(Flows), Linked(Flows.Linked), Facts(Linked.units()[Id.Unit]),
        Id(Id), Own(Linked.function(Id)), Depth(Depth) {}

  Conduct run();

private:
  const Node &operand(const Node &Parent, unsigned Index) const {
    return Facts.Nodes[Facts.operandsOf(Parent)[Index]];
  }
  Place place(const Node &Step) const { return {Id.Unit, Step.Where}; }
  /// The object that \p Step makes.
  Path madeBy(const Node &Step) const {
    return Locals::variable(Own.NumVariables + (&Step - Facts.Nodes.data()));
  }
  MemberId memberOf(const Node &Step) {
    return Flows.Members.field(Facts.Strings[Step.Value],
                               Facts.Strings[Step.Name]);
  }
  Paths load(llvm::ArrayRef<Path> Addresses) const {
    return Memory.follow(Addresses, Contents);
  }

  Paths eval(const Node &Step);
  Paths dispatch(const Node &Step);
  Inputs evalOperands(const Node &Parent);
  Paths evalElement(const Node &Step);
  Paths evalArithmetic(const Node &Step);
  Paths evalObject(const Node &Step);
  Paths evalBound(const Node &Step);
  Paths evalBlock(const Node &Step);
  Paths evalIf(const Node &Step);
  void evalLoop(const Node &Step);
  Paths evalCall(const Node &Step);
  Paths evalLibrary(const Node &Step);
  Paths exchange(const Node &Step, llvm::ArrayRef<Path> Container,
                 const Inputs &Given);

  void store(llvm::ArrayRef<Path> Addresses, llvm::ArrayRef<Path> Values,
             const Handover &How = {});
  void change(llvm::ArrayRef<Path> Addresses, llvm::ArrayRef<Path> Values = {});
  void wait(llvm::ArrayRef<Path> Subjects);
  void start(llvm::ArrayRef<Path> Given, ThreadStart How);
  void noteInvocation(llvm::ArrayRef<Path> Targets, Invocation How,
                      llvm::ArrayRef<Paths> Arguments);
  void noteSpan(llvm::ArrayRef<Path> Low, llvm::ArrayRef<Path> High,
                uint32_t &Spans) const;

  const Conduct *conductOf(FunctionId Callee);
  Paths translate(const Path &Inner, const Inputs &Given) const;
  Paths invoke(const Node &Step, llvm::ArrayRef<Path> Callable,
               Inputs Arguments);
  Paths apply(FunctionId Callee, const Inputs &Given, bool IsCertain);
  void applyInvocations(const Conduct &Does, const Inputs &Given,
                        bool IsDeferred);
  void applyStarts(FunctionId Callee, const Conduct &Does, const Inputs &Given);

  DataFlow &Flows;
  const Program &Linked;
  const FileFacts &Facts;
  const FunctionId Id;
  const Function &Own;
  const unsigned Depth;

  Conduct Out;
  Locals Memory;
  Paths CopiedBytes;
  llvm::SmallVector<const Node *, 8> Destructors;
  /// What the conditions of the loops around this point have read.
  std::vector<Path> Tested;
  /// The first handover in the outermost loop that may only be trying again.
  std::optional<size_t> RetryFrom;
  unsigned Nesting = 0, Polls = 0, Retries = 0, Exits = 0;
  bool IsInLoop = false, IsCounting = false, IsBelowLimit = false;
  bool HoldsLock = false;
};

Conduct Walker::run() {
  const Node &Body = Facts.Nodes[Own.Body];
  for (unsigned Index = 0; Index < Own.NumParameters; ++Index)
    Memory.store(Locals::variable(operand(Body, Index).Value),
                 {Index + 1, Path::Input});
  for (unsigned Round = 0; Round < limit::RunsOfLoop; ++Round) {
    Out = {};
    Memory.IsStale = HoldsLock = false;
    eval(Body);
    if (!Memory.IsStale)
      break;
  }
  return std::move(Out);
}

Paths Walker::eval(const Node &Step) {
  if (Nesting == limit::FlowNesting)
    return {};
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  return dispatch(Step);
}

Inputs Walker::evalOperands(const Node &Parent) {
  Inputs Values;
  for (const NodeId Each : Facts.operandsOf(Parent))
    Values.push_back(eval(Facts.Nodes[Each]));
  return Values;
}

Paths Walker::dispatch(const Node &Step) {
  const auto First = [&] { return eval(operand(Step, 0)); };
  switch (Step.Kind) {
  case Op::Local:
    return {Locals::variable(Step.Value)};
  case Op::Global:
    return {Path().then(Flows.Members.global(Linked, Id.Unit, Step.Value))};
  case Op::This:
    return {Path{0, Path::Input}};
  case Op::Allocate:
    return {madeBy(Step)};
  case Op::Function:
    return {Path{FunctionId{Id.Unit, static_cast<uint32_t>(Step.Value)}.key(),
                 Path::Code}};
  case Op::Field: {
    Paths Base = First();
    if (Facts.Strings[Step.Name] == member::Elements)
      return Base;
    if (Base.empty())
      Base.emplace_back();
    return Memory.follow(Base, memberOf(Step));
  }
  case Op::Element:
    return evalElement(Step);
  case Op::Load:
  case Op::Peek: {
    const Paths Value = load(First());
    if (Step.Value != 0)
      CopiedBytes = Value;
    return Value;
  }
  case Op::Object:
    return evalObject(Step);
  case Op::Bound:
    return evalBound(Step);
  case Op::Add:
  case Op::Subtract:
  case Op::Multiply:
  case Op::Divide:
  case Op::Less:
  case Op::Equal:
    return evalArithmetic(Step);
  case Op::Declare: {
    const Path Address = Locals::variable(Step.Value);
    if (const Paths Value = First(); !Step.has(Initialises))
      store(Address, Value);
    if (Step.NumOperands > 1)
      Destructors.push_back(&operand(Step, 1));
    return {Address};
  }
  case Op::Store:
  case Op::Update: {
    // A function such as memcpy stores the bytes that it has just read.
    const bool Copies = Step.Kind == Op::Store && Step.Name && Step.Value;
    const Paths Value =
        Copies ? std::exchange(CopiedBytes, {}) : eval(operand(Step, 1));
    const Paths Address = First();
    if (Step.Kind == Op::Update) {
      change(Address);
      return Step.has(ReturnsOld) ? load(Address) : Address;
    }
    store(Address, Value);
    change(Address, Value);
    return Address;
  }
  case Op::Mutate: {
    const Inputs Given = evalOperands(Step);
    change(Given[0]);
    for (unsigned Index = 1; Index < Given.size(); ++Index)
      store(Given[0], operand(Step, Index).Kind == Op::Clobber
                          ? load(Given[Index])
                          : Given[Index]);
    return load(Given[0]);
  }
  case Op::Call:
    return evalCall(Step);
  case Op::CallValue: {
    Inputs Given = evalOperands(Step);
    const Paths Callable = std::exchange(Given[0], {});
    return invoke(Step, Callable, std::move(Given));
  }
  case Op::Library:
    return evalLibrary(Step);
  case Op::Block:
  case Op::Scope:
    return evalBlock(Step);
  case Op::If:
    return evalIf(Step);
  case Op::Loop:
    evalLoop(Step);
    return {};
  case Op::Return:
  case Op::Break:
    ++Exits;
    if (Step.NumOperands != 0)
      unite(Out.Results, Memory.carriedBy(First()));
    return {};
  default:
    Paths Any;
    for (const NodeId Each : Facts.operandsOf(Step))
      unite(Any, eval(Facts.Nodes[Each]));
    return Any;
  }
}

Paths Walker::evalElement(const Node &Step) {
  const Paths Arrays = eval(operand(Step, 0));
  const Paths Indices = eval(operand(Step, 1));
  const auto IsSteady = [&](const Path &Index) {
    return Index.isWholeInput() ||
           (Index.hasMembers() &&
            llvm::none_of(Out.Changes, [&](const Change &Made) {
              return Made.Address.lastMember() == Index.lastMember();
            }));
  };
  if (!IsInLoop && llvm::all_of(Indices, IsSteady))
    for (const Path &Index : Indices)
      for (const Path &Array : Arrays)
        if (Index.isWholeInput() && Index.Number != 0 && Array.hasMembers())
          addTo(Out.Choices, Choice{Array, Index.Number});
  for (const Path &Index : Indices)
    for (const Path &Array : Arrays)
      if (Index.hasMembers() && Array.hasMembers() && Array.From != Path::Local)
        addTo(Out.Picks, Pick{Array, Index.lastMember()});
  return Arrays;
}

void Walker::noteSpan(llvm::ArrayRef<Path> Low, llvm::ArrayRef<Path> High,
                      uint32_t &Spans) const {
  for (const Path &Begin : Memory.resolve(Low))
    for (const Path &End : Memory.resolve(High))
      if (Begin.isWholeInput() && End.isWholeInput() &&
          Begin.Number + 1 == End.Number && Begin.Number < 32)
        Spans |= 1U << Begin.Number;
}

Paths Walker::evalArithmetic(const Node &Step) {
  Paths Left = eval(operand(Step, 0));
  const Paths Right = eval(operand(Step, 1));
  if (Step.Kind == Op::Subtract)
    noteSpan(Right, Left, Out.Subtracts);
  if (Step.Kind == Op::Less) {
    noteSpan(Left, Right, Out.Compares);
    noteSpan(Right, Left, Out.Compares);
  }
  unite(Left, Right);
  if (Step.Kind != Op::Add && Step.Kind != Op::Subtract)
    llvm::erase_if(Left, [](const Path &One) { return !One.hasMembers(); });
  return Left;
}

Paths Walker::evalObject(const Node &Step) {
  const Path Made = madeBy(Step);
  for (const NodeId Each : Facts.operandsOf(Step))
    if (const Node &Part = Facts.Nodes[Each]; Part.Kind == Op::Init)
      store(Made.then(memberOf(Part)), eval(Part));
  if (Step.Value == 0)
    return {Made};
  const FunctionId Lambda{Id.Unit, static_cast<uint32_t>(Step.Value - 1)};
  Memory.store(Made, {Lambda.key(), Path::Code});
  Out.MakesClosure = true;
  if (const Conduct *Does = conductOf(Lambda))
    applyInvocations(*Does, {{Made}}, /*IsDeferred=*/true);
  return {Made};
}

Paths Walker::evalBound(const Node &Step) {
  const Inputs Given = evalOperands(Step);
  const Path Made = madeBy(Step);
  store(Made, Given[0]);
  for (const Paths &Argument : llvm::drop_begin(Given))
    store(Made.then(Flows.Members.field({}, member::Elements)), Argument);
  noteInvocation(Given[0], {.Where = place(Step), .IsDeferred = true},
                 llvm::ArrayRef(Given).drop_front());
  return {Made};
}

/// A library's object, such as a pair, is a new unknown after its arguments.
Paths Walker::evalBlock(const Node &Step) {
  const size_t Alive = Destructors.size();
  const Node *const Last =
      Step.NumOperands == 0 ? nullptr : &operand(Step, Step.NumOperands - 1);
  const bool IsMade = Last && Last->Kind == Op::Unknown && !Last->NumOperands;
  Paths Result;
  for (const NodeId Each : Facts.operandsOf(Step)) {
    const Node &Part = Facts.Nodes[Each];
    Paths Value = eval(Part);
    if (IsMade)
      unite(Result, Part.Kind == Op::Clobber ? load(Value) : Value);
    else
      Result = std::move(Value);
  }
  while (Step.Kind == Op::Scope && Destructors.size() > Alive)
    eval(*Destructors.pop_back_val());
  return Result;
}

Paths Walker::evalIf(const Node &Step) {
  const Node *Test = &operand(Step, 0);
  Paths Result = eval(*Test);
  if (IsInLoop)
    llvm::append_range(Tested, Result);
  // As in 'if (threads < limit)'.
  llvm::SmallVector<const Node *, 4> Open{Test};
  bool HasLimit = false;
  while (!Open.empty() && !HasLimit) {
    Test = Open.pop_back_val();
    HasLimit = Test->Kind == Op::Less &&
               operand(*Test, 0).Kind != Op::Constant &&
               operand(*Test, 1).Kind != Op::Constant;
    if (Test->Kind == Op::If || Test->Kind == Op::Not)
      for (const NodeId Each : Facts.operandsOf(*Test))
        Open.push_back(&Facts.Nodes[Each]);
  }
  const llvm::SaveAndRestore Limited(IsBelowLimit, IsBelowLimit || HasLimit);
  const bool IsLogical =
      llvm::any_of(Facts.operandsOf(Step).drop_front(), [&](NodeId Each) {
        return Facts.Nodes[Each].Kind == Op::Constant;
      });
  if (!IsLogical)
    Result.clear();
  for (const NodeId Each : Facts.operandsOf(Step).drop_front())
    unite(Result, eval(Facts.Nodes[Each]));
  return Result;
}

/// A loop that counts nothing, and keeps locking or looking at an atomic,
/// waits.
void Walker::evalLoop(const Node &Step) {
  if (const Node &Test = operand(Step, 0);
      Test.Kind == Op::Constant && Test.Value == 0) {
    eval(operand(Step, 1));
    return;
  }
  const bool Counts = Step.NumOperands > 3;
  const size_t FirstTested = Tested.size();
  const size_t FirstHandover = Out.Handovers.size();
  const unsigned OldPolls = Polls, OldRetries = Retries, OldExits = Exits;
  const llvm::SaveAndRestore Looping(IsInLoop, true);
  const llvm::SaveAndRestore Counting(IsCounting, IsCounting || Counts);
  const llvm::SaveAndRestore Retrying(RetryFrom);
  if (!Counts && !RetryFrom)
    RetryFrom = FirstHandover;
  llvm::append_range(Tested, eval(operand(Step, 0)));
  for (const NodeId Each : Facts.operandsOf(Step).drop_front())
    eval(Facts.Nodes[Each]);
  // A loop that is left early only looks for a place that has room.
  if (Exits != OldExits)
    for (Handover &Inside : llvm::drop_begin(Out.Handovers, FirstHandover))
      Inside.IsRepeated = false;
  if (!Counts && Polls != OldPolls && Retries == OldRetries) {
    Out.Spins = true;
    wait(llvm::ArrayRef(Tested).drop_front(FirstTested));
  }
  Tested.resize(FirstTested);
}

void Walker::store(llvm::ArrayRef<Path> Addresses, llvm::ArrayRef<Path> Values,
                   const Handover &How) {
  if (Values.empty())
    return;
  std::optional<Paths> Carried;
  for (Path Address : Addresses) {
    const bool IsLocal = Address.From == Path::Local;
    if (IsLocal || (Address.From == Path::Input && Address.Number != 0))
      for (const Path &Value : Values)
        Memory.store(Address, Value);
    if (IsLocal && !Flows.Members[Address.lastMember()].isDeclared())
      continue;
    if (IsLocal)
      Address = Path().then(Address.lastMember());
    if (!Carried)
      Carried = Memory.carriedBy(Values);
    for (const Path &Value : *Carried) {
      const bool IsGiven =
          Value.isWholeInput() &&
          (Value.Number == 0 ||
           !operand(Facts.Nodes[Own.Body], Value.Number - 1).has(IsInteger));
      if (Address.From < Path::Local &&
          (IsLocal ? IsGiven && !Value.IsWrapped
                   : IsGiven || Address.isWholeInput() ||
                         (Value.From == Path::Code && !How.Through)))
        addTo(Out.Handovers,
              Handover{Value, Address, How.Through, How.IsAwaited,
                       How.IsRepeated || IsCounting});
    }
  }
}

void Walker::change(llvm::ArrayRef<Path> Addresses,
                    llvm::ArrayRef<Path> Values) {
  const auto *Source = llvm::find_if(Values, [](const Path &Value) {
    return Value.From < Path::Local && Value.hasMembers();
  });
  for (const Path &Address : Addresses)
    if (Address.From == Path::Input ||
        (Address.From == Path::Elsewhere && Address.hasMembers()))
      addTo(Out.Changes,
            Change{Address, Source == Values.end() ? Path() : *Source});
}

void Walker::wait(llvm::ArrayRef<Path> Subjects) {
  ++Polls;
  for (const Path &One : Memory.resolve(Subjects))
    if (One.From < Path::Local && One.isKnown())
      addTo(Out.Awaited, One);
  for (Handover &Earlier : llvm::MutableArrayRef(Out.Handovers)
                               .take_front(RetryFrom.value_or(SIZE_MAX)))
    Earlier.IsAwaited = true;
}

/// A thread may run any code that it is given, through a trampoline.
void Walker::start(llvm::ArrayRef<Path> Given, ThreadStart How) {
  const Paths Carried = Memory.carriedBy(Given);
  How.SharesReceiver = llvm::any_of(Carried, [](const Path &One) {
    return One.isWholeInput() && One.Number == 0;
  });
  for (Path Target : Carried) {
    const bool IsNamed = Target.From == Path::Code;
    if (!IsNamed && !(Target.isWholeInput() && Target.Number != 0))
      continue;
    Target.IsWrapped = false;
    How.Target = Target;
    How.NamedIn = IsNamed ? Id : FunctionId();
    How.IsRepeated |= IsInLoop || IsBelowLimit ||
                      llvm::any_of(Out.Starts, [&](const ThreadStart &Old) {
                        return Old.Target == Target && Old.Where != How.Where;
                      });
    addTo(Out.Starts, How);
  }
}

void Walker::noteInvocation(llvm::ArrayRef<Path> Targets, Invocation How,
                            llvm::ArrayRef<Paths> Arguments) {
  How.Arguments.clear();
  for (const Paths &Each : Arguments) {
    const Paths Sources = Memory.resolve(Each);
    How.Arguments.push_back(Sources.empty() ? Path() : Sources.front());
  }
  How.IsInLoop |= IsInLoop;
  How.IsUnderLock |= HoldsLock && !How.IsDeferred;
  for (const Path &Target : Memory.resolve(Targets))
    if (Target.From < Path::Local && Target.isKnown()) {
      How.Target = Target;
      addTo(Out.Invocations, How);
    }
}

const Conduct *Walker::conductOf(FunctionId Callee) {
  if (Linked.function(Callee).Body == NoId)
    return nullptr;
  Out.IsCut |= Depth == 0;
  if (Depth == 0)
    return nullptr;
  const Conduct &Does = Flows.of(Callee, Depth - 1);
  Out.IsCut |= Does.IsCut;
  Out.Height = std::max<uint8_t>(Out.Height, Does.Height + 1);
  return &Does;
}

Paths Walker::translate(const Path &Inner, const Inputs &Given) const {
  if (Inner.From != Path::Input)
    return {Inner};
  Paths Outer;
  if (Inner.Number < Given.size() && !Given[Inner.Number].empty())
    Outer = Memory.follow(Given[Inner.Number], Inner.steps());
  else if (Inner.hasMembers())
    Outer = Memory.follow(Path(), Inner.steps());
  for (Path &One : Outer)
    One.IsWrapped |= Inner.IsWrapped;
  return Outer;
}

void Walker::applyInvocations(const Conduct &Does, const Inputs &Given,
                              bool IsDeferred) {
  for (Invocation Call : Does.Invocations) {
    Inputs Arguments;
    for (const Path &Each : Call.Arguments)
      Arguments.push_back(translate(Each, Given));
    Call.IsDeferred |= IsDeferred;
    // Only a closure's calls of what it has captured are of interest.
    if (!Call.IsDeferred || Call.Target.From == Path::Input)
      noteInvocation(translate(Call.Target, Given), Call, Arguments);
  }
}

void Walker::applyStarts(FunctionId Callee, const Conduct &Does,
                         const Inputs &Given) {
  const Function &Called = Linked.function(Callee);
  const llvm::StringRef Scope = scopeOf(Linked.nameOf(Callee));
  const bool IsHelper = Called.has(IsMethod)
                            ? Linked.nameOf(Id).starts_with(Scope.str() + "::")
                            : Called.has(IsPrivate);
  // Threads that have ended by the time it returns are no workers of a caller.
  if (Does.has(AwaitsTasks) && !Called.has(IsConstructor) &&
      llvm::any_of(Does.Handovers, std::mem_fn(&Handover::IsAwaited)))
    return;
  for (ThreadStart Inner : Does.Starts) {
    if (!Inner.NamedIn) {
      start(translate(Inner.Target, Given), Inner);
      continue;
    }
    (IsHelper ? Inner.IsRepeated : Inner.IsMadeInLoop) |=
        IsInLoop || (IsHelper && IsBelowLimit);
    addTo(Out.Starts, Inner);
  }
  if (Called.has(IsConstructor) && Does.Starts.empty() &&
      Flows.ThreadClasses.contains(Scope))
    for (const Paths &Argument : llvm::drop_begin(Given))
      start(Argument, {{}, Linked.placeOf(Callee)});
}

/// Of code that a task supplies, only the flow of values is taken.
Paths Walker::apply(FunctionId Callee, const Inputs &Given, bool IsCertain) {
  const Conduct *const Does = conductOf(Callee);
  if (!Does)
    return {};
  const auto IsGiven = [](const Path &One) { return One.From == Path::Input; };
  // One that waits before it stores is only waiting for room.
  const bool StoresLast =
      llvm::any_of(Does->Handovers,
                   [](const Handover &Store) {
                     return Store.Value.isWholeInput() &&
                            Store.Value.Number != 0 &&
                            Store.Address.hasMembers() && !Store.IsAwaited;
                   }) &&
      llvm::none_of(Does->Handovers, std::mem_fn(&Handover::IsAwaited));
  if (IsCertain && !StoresLast &&
      (Does->has(AwaitsTasks | AwaitsSignal) ||
       llvm::any_of(Does->Awaited, IsGiven))) {
    Paths Subjects;
    for (const Path &Each : Does->Awaited)
      unite(Subjects, translate(Each, Given));
    wait(Subjects);
  }
  for (Handover Inner : Does->Handovers) {
    Inner.Through = Callee;
    store(translate(Inner.Address, Given), translate(Inner.Value, Given),
          Inner);
  }
  // What a large bystander, such as a logger, changes must leave room.
  const bool MayUseQueue =
      IsCertain &&
      (Does->Changes.size() <= limit::FlowPaths ||
       llvm::any_of(Does->Invocations, std::mem_fn(&Invocation::IsInLoop)));
  for (const Change &Inner : Does->Changes)
    if (MayUseQueue || IsGiven(Inner.Address))
      change(translate(Inner.Address, Given), translate(Inner.Source, Given));
  for (const Pick &Inner : Does->Picks)
    for (const Path &Array : translate(Inner.Array, Given))
      if (Array.From < Path::Local)
        addTo(Out.Picks, Pick{Array, Inner.Index});
  Polls += Does->has(Synchronises);
  Out.Habits |= IsCertain ? Does->Habits : Does->Habits & Synchronises;
  if (IsCertain) {
    applyInvocations(*Does, Given, /*IsDeferred=*/false);
    applyStarts(Callee, *Does, Given);
    Retries += Does->has(StartsThreads);
    for (unsigned Index = 1; Index + 1 < std::min<size_t>(Given.size(), 32);
         ++Index) {
      if (Does->Subtracts >> Index & 1)
        noteSpan(Given[Index], Given[Index + 1], Out.Subtracts);
      if (Does->Compares >> Index & 1)
        noteSpan(Given[Index], Given[Index + 1], Out.Compares);
    }
  }
  Paths Results;
  for (const Path &Each : Does->Results)
    unite(Results, translate(Each, Given));
  return Results;
}

/// The first of \p Arguments is left for the receiver.
Paths Walker::invoke(const Node &Step, llvm::ArrayRef<Path> Callable,
                     Inputs Arguments) {
  Paths Results;
  Arguments[0].assign(Callable.begin(), Callable.end());
  for (const Path &Target : Memory.resolve(Callable))
    if (Target.From == Path::Code && !Target.IsWrapped)
      for (const FunctionId Body :
           Linked.definitionsOf(FunctionId::fromKey(Target.Number)))
        unite(Results, apply(Body, Arguments, /*IsCertain=*/true));
  noteInvocation(Callable, {.Where = place(Step)},
                 llvm::ArrayRef(Arguments).drop_front());
  return Results;
}

/// Code out of sight may keep its arguments in \p Container, and give back what
/// is there.
Paths Walker::exchange(const Node &Step, llvm::ArrayRef<Path> Container,
                       const Inputs &Given) {
  const Paths Inside = load(Container);
  for (const auto [Index, Argument] : llvm::enumerate(Given)) {
    const Node &Written = operand(Step, Index);
    if (Step.Kind == Op::Call ? Index == 0 : Written.Fills == Slot::Subject)
      continue;
    store(Container, Written.Kind == Op::Clobber ? load(Argument) : Argument);
    if (Written.Kind == Op::Clobber)
      for (const Path &Address : Argument)
        if (Address.From == Path::Local || Address.isWholeInput())
          store(Address, Inside);
  }
  return Inside;
}

Paths Walker::evalCall(const Node &Step) {
  const Inputs Given = evalOperands(Step);
  const FunctionId Named{Id.Unit, static_cast<uint32_t>(Step.Value)};
  const Function &Callee = Linked.function(Named);
  const bool Dispatched = Step.has(Dispatches);
  if (Given.empty() || (Dispatched && Callee.has(IsDestructor)))
    return {};
  const bool RunsOtherCode =
      Dispatched || (Callee.has(IsCallOperator) && !Callee.has(IsLibrary));
  if (RunsOtherCode)
    noteInvocation(
        Given[0],
        {.Method = Named, .Where = place(Step), .Dispatches = Dispatched},
        llvm::ArrayRef(Given).drop_front());
  const Functions Bodies =
      Dispatched ? Linked.overridesOf(Named) : Linked.definitionsOf(Named);
  Paths Results;
  if (Bodies.size() <= limit::FollowedTargets)
    for (const FunctionId Body : Bodies)
      unite(Results,
            apply(Body, Given, !RunsOtherCode || Callee.has(IsLambda)));
  if (!Bodies.empty() || RunsOtherCode)
    return Results;
  if (Callee.has(IsMethod)) {
    if (operand(Step, 0).Kind == Op::Clobber)
      change(Given[0]);
    return exchange(Step, Given[0], Given);
  }
  for (const Paths &Argument : Given)
    store(madeBy(Step), Argument);
  return {madeBy(Step)};
}

Paths Walker::evalLibrary(const Node &Step) {
  const Meaning &Means = Facts.Meanings[Step.Value];
  Inputs Given, Passed(1);
  Paths Subject, Bodies;
  for (const NodeId Each : Facts.operandsOf(Step)) {
    const Node &Part = Facts.Nodes[Each];
    const Paths &Value = Given.emplace_back(eval(Part));
    if (Part.Fills == Slot::Passed)
      Passed.push_back(Value);
    else if (Part.Fills == Slot::Subject || Part.Fills == Slot::Body)
      unite(Part.Fills == Slot::Body ? Bodies : Subject, Value);
  }
  const Role Does = Means.Does;
  if (Does >= Role::Lock && Does <= Role::CompareExchange &&
      Does != Role::SetsUpLock) {
    Out.Habits |= Synchronises;
    ++Polls;
  }
  switch (Does) {
  case Role::ForkThread:
    Out.Habits |= StartsThreads | Synchronises;
    ++Retries;
    for (const Paths &Argument : Passed)
      unite(Bodies, Argument);
    start(Bodies, {{}, place(Step)});
    return {};
  case Role::Calls:
    return invoke(Step, Bodies, std::move(Passed));
  case Role::CallsOnce:
    return Step.has(IsStatic) ? Paths() : invoke(Step, Bodies, Passed);
  case Role::Lock:
  case Role::Unlock:
    HoldsLock = Does == Role::Lock;
    return {};
  case Role::Signal:
    Out.Habits |= Synchronises;
    change(Subject);
    return {};
  case Role::CompareExchange:
    ++Retries;
    [[fallthrough]];
  case Role::AtomicStore:
  case Role::AtomicClaim:
    change(Subject);
    return exchange(Step, Subject, Given);
  case Role::AtomicLoad:
    return load(Subject);
  case Role::Join:
    Out.Habits |= AwaitsTasks;
    wait(Subject);
    return {};
  case Role::Blocking:
  case Role::Barrier:
    break;
  default:
    return {};
  }
  if (Means.Blocks == WaitKind::Socket)
    Out.Habits |= AwaitsNetwork;
  if (Means.Blocks == WaitKind::Queue) {
    Out.Habits |= Synchronises;
    change(Subject);
    return exchange(Step, Subject, Given);
  }
  if (Does == Role::Barrier || Means.Blocks == WaitKind::Condition ||
      Means.Blocks == WaitKind::Future) {
    Out.Habits |= AwaitsSignal | Synchronises;
    unite(Subject, invoke(Step, Bodies, Inputs(1)));
    wait(Subject);
  }
  return {};
}

} // namespace

Conduct walk(DataFlow &Flows, FunctionId Id, unsigned Depth) {
  return Walker(Flows, Id, Depth).run();
}

} // namespace forkjoin::pools
