#include "trace/ParallelLoops.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

bool hasMember(TermRef Value, llvm::StringRef Name) {
  return llvm::any_of(Value->Operands, [&](TermRef Member) {
    return Member->is(TermKind::Init) && Member->Name == Name;
  });
}

} // namespace

TermRef ParallelLoops::addCounter(Task &Loop, TermRef Extent, unsigned From) {
  const TermRef Counter = Make.symbol({}, From);
  Loop.Copies->Counters.push_back(Counter);
  Loop.Copies->Extents.push_back(Extent);
  Scope &Bound = State.open(ScopeKind::Guard, Loop.Where);
  Bound.Counter = Counter;
  Bound.Condition = Extent ? Make.less(Counter, Extent) : Make.constant(1);
  Bound.IsAssertion = true;
  return Counter;
}

std::pair<TermRef, TermRef>
ParallelLoops::chunkBounds(Task &Loop, TermRef First, TermRef Last) {
  const TermRef Offset =
      addCounter(Loop, Make.subtract(Last, First), FromCounter | FromChunk);
  Loop.Copies->ChunkSize = Make.symbol({}, FromChunkSize);
  const auto Advance = [&](TermRef From, TermRef By) {
    return First->is(TermKind::Element) ? Make.element(From, By, 0)
                                        : Make.add(From, By);
  };
  Loop.Copies->ChunkBegin = Advance(First, Offset);
  return {Loop.Copies->ChunkBegin,
          Advance(Loop.Copies->ChunkBegin, Loop.Copies->ChunkSize)};
}

TermRef ParallelLoops::chunkOf(Task &Loop, TermRef Range, bool IsOutermost) {
  llvm::SmallVector<TermRef, 6> Parts;
  const bool IsKnown = Range->is(TermKind::Object);
  if (!IsKnown || hasMember(Range, member::Begin)) {
    auto [Begin, End] = chunkBounds(Loop, Make.member(Range, member::Begin),
                                    Make.member(Range, member::End));
    Parts.push_back(Make.make(TermKind::Init, Begin, member::Begin));
    Parts.push_back(Make.make(TermKind::Init, End, member::End));
    if (IsOutermost && !Loop.Copies->Grain)
      Loop.Copies->Grain = Make.member(Range, member::Grain);
  }
  for (const char *Name : member::Dimensions)
    if (IsKnown ? hasMember(Range, Name) : IsOutermost)
      Parts.push_back(Make.make(TermKind::Init,
                                chunkOf(Loop, Make.member(Range, Name), false),
                                Name));
  Parts.push_back(Range);
  return Make.make(TermKind::Object, Parts);
}

Arguments ParallelLoops::iterationOf(Task &Loop, const LibraryCall &Call,
                                     Parameters Wanted) {
  const auto Firsts = Call.all(Slot::First), Lasts = Call.all(Slot::Last);
  if (Wanted.empty() || Firsts.empty() || Lasts.empty()) {
    if (!Wanted.empty() && !Firsts.empty() && Wanted[0]->has(IsRange))
      return {{chunkOf(Loop, Firsts[0], true)}};
    addCounter(Loop, nullptr, FromCounter);
    return {};
  }
  if (Wanted[0]->has(IsRange)) {
    auto [Begin, End] = chunkBounds(Loop, Firsts[0], Lasts[0]);
    return {{Make.make(TermKind::Object,
                       {Make.make(TermKind::Init, Begin, member::Begin),
                        Make.make(TermKind::Init, End, member::End)})}};
  }
  if (!Call.node(Slot::First)->has(IsInteger)) {
    const TermRef Counter =
        addCounter(Loop, Make.subtract(Lasts[0], Firsts[0]), FromCounter);
    Loop.Copies->VisitsElements = true;
    return {{Make.element(Firsts[0], Counter, 0), Argument::Address}};
  }
  const bool GivesWorker = Call.node(Slot::Body)->has(TakesWorker);
  if (Firsts.size() == 1 && Wanted.size() >= 2 && Wanted[0]->has(IsInteger) &&
      Wanted[1]->has(IsInteger) && !Wanted[1]->has(IsReference) &&
      !GivesWorker) {
    auto [Begin, End] = chunkBounds(Loop, Firsts[0], Lasts[0]);
    return {{Begin}, {End}};
  }
  Arguments Given;
  const TermRef Step = Call[Slot::Step] ? Call[Slot::Step] : Make.constant(1);
  for (auto [First, Last] : llvm::zip(Firsts, Lasts)) {
    const TermRef Extent = Make.binary(
        Op::Divide,
        Make.add(Make.subtract(Last, First), Make.add(Step, Make.constant(-1))),
        Step);
    const TermRef Counter = addCounter(Loop, Extent, FromCounter);
    Given.push_back({Make.add(First, Make.multiply(Counter, Step))});
  }
  if (GivesWorker)
    Given.push_back({Loop.Worker});
  return Given;
}

/// Where a body, which is run again for further chunks, begins by assigning to
/// its \p Member. Its events end at \p EndEvent.
Place ParallelLoops::overwriteOf(llvm::StringRef Member, const Task &Loop,
                                 size_t EndEvent) const {
  for (const Event &Step : llvm::ArrayRef(Out.Events)
                               .take_front(EndEvent)
                               .drop_front(Loop.Body->FirstEvent)) {
    if (!Step.isAccess() || !Step.Subject->is(TermKind::Field) ||
        Step.Subject->Name != Member ||
        !Step.Subject->operand(0)->has(FromTemporary) ||
        Step.In->isInside(ScopeKind::Trusted))
      continue;
    for (const Scope *Test = Step.In->InCondition;
         Test && Test->Start > Loop.Body->Start; Test = Test->outerCondition())
      if (!Test->IsAssertion)
        return {};
    return Step.is(EventKind::Write) && !Step.has(Updates | Mutates)
               ? Step.Where
               : Place();
  }
  return {};
}

/// The library writes these once. One in the input is left out, since each
/// iteration then writes only the element that it has read.
void ParallelLoops::writeResults(const LibraryCall &Call) {
  const TermRef Input = Call[Slot::First];
  for (const TermRef Result : Call.all(Slot::Finish))
    if (!Input || containerOf(Input) != containerOf(Result))
      Run.Data.write(withoutLength(Result), Make.symbol(), Call.Where, 0)
          .IsIndivisible = true;
}

void ParallelLoops::combine(Task &Loop, const LibraryCall &Call) {
  const Node *Combiner = Call.node(Slot::Combine);
  if (!Combiner)
    return;
  Reduction Made;
  Made.Where = place(*Combiner);
  Made.Left = Make.symbol();
  Made.Right = Make.symbol();
  Made.IsFloating = Combiner->has(IsFloating);
  Made.IdentityIsNarrow = Combiner->has(IsWider);
  if (const Node *Identity = Call.node(Slot::Identity)) {
    Made.Identity = Call[Slot::Identity];
    Made.IdentityWhere = place(*Identity);
    Made.IsFloating |= Identity->has(IsFloating);
    Made.IdentityIsNarrow |= Identity->has(IsWider);
  }
  const TermRef Callable = Call[Slot::Combine];
  if (Callable->is(TermKind::Constant)) {
    Made.Result =
        Make.binary(static_cast<Op>(Callable->Value), Made.Left, Made.Right);
    Loop.Copies->Reduces = Made;
    return;
  }
  const size_t FirstEvent = Out.Events.size();
  bool IsMethod = false;
  const TermRef Own = Run.Locals.temporary(Made.Left);
  const auto Source = [&](Parameters Wanted) {
    IsMethod = Wanted.size() == 1;
    return IsMethod ? Arguments{{Made.Right}}
                    : Arguments{{Made.Left}, {Made.Right}};
  };
  // A body that joins another into itself does so on its own copy.
  const bool JoinsItself =
      Callable->is(TermKind::Callable) && Callable->Operands.size() == 2 &&
      !Made.Identity && Call[Slot::Body] &&
      Call[Slot::Body]->is(TermKind::Callable) && !Call[Slot::Last];
  Made.Result = Run.Callable.invoke(
      JoinsItself ? Make.make(TermKind::Callable, {Own, Callable->operand(1)},
                              {}, ByAddress)
                  : Callable,
      Source, Loop.Where);
  if (FirstEvent < Out.Events.size() &&
      Out.Events[FirstEvent].is(EventKind::Call)) {
    const FunctionId Callee = Out.Events[FirstEvent].In->Callee;
    Made.Defined = {Callee.Unit, Linked.function(Callee).Where};
  }
  if (IsMethod) {
    Made.Result = nullptr;
    for (const Event &Step : llvm::drop_begin(Out.Events, FirstEvent))
      if (Step.is(EventKind::Write) && Step.Subject->is(TermKind::Field) &&
          Step.Subject->operand(0) == Own &&
          mentions(Step.Value, Make.member(Made.Right, Step.Subject->Name))) {
        Made.Left = Make.member(Made.Left, Step.Subject->Name);
        Made.Right = Make.member(Made.Right, Step.Subject->Name);
        Made.Result = Step.Value;
        Made.Where = Step.Where;
        Made.IsFloating = Step.has(Floating);
        if (Step.has(Updates) && !Loop.Means.has(Deterministic))
          Loop.Copies->DropsPartialAt =
              overwriteOf(Step.Subject->Name, Loop, FirstEvent);
        break;
      }
  }
  if (Made.Result)
    Loop.Copies->Reduces = Made;
}

TermRef ParallelLoops::copyOfBody(TermRef Body, const LibraryCall &Call) {
  const TermRef Copier = Call[Slot::Setup];
  if (!Copier || !Body->is(TermKind::Callable) || Body->Value & ByAddress)
    return Body;
  const TermRef Copy = Run.Locals.temporary(Make.symbol());
  const Arguments Given{{Copy}, {Body->operand(0)}, {Make.symbol()}};
  // What a library does to copy a body is not the user's race.
  inScope(ScopeKind::Trusted, Call.Where, [&] {
    Run.Callable.invoke(Copier, [&](Parameters) { return Given; }, Call.Where);
  });
  llvm::SmallVector<TermRef, 2> Parts(Body->Operands);
  Parts[0] = Copy;
  return Make.make(TermKind::Callable, Parts, {}, Body->Value | ByAddress);
}

/// A range of unknown shape has only the dimensions that the body walks.
void ParallelLoops::dropUnwalkedDimensions(Task &Loop) {
  Replicas &Space = *Loop.Copies;
  if (Space.Counters.size() <= std::size(member::Dimensions))
    return;
  for (size_t Index = Space.Counters.size(); Index-- > 0;)
    if (Space.Counters.size() > 1 &&
        llvm::none_of(Out.eventsIn(Loop), [&](const Event &Inner) {
          return Inner.is(EventKind::Loop) &&
                 llvm::any_of(Inner.In->Arguments, [&](TermRef First) {
                   return mentions(First, Space.Counters[Index]);
                 });
        })) {
      Space.Counters.erase(Space.Counters.begin() + Index);
      Space.Extents.erase(Space.Extents.begin() + Index);
    }
}

TermRef ParallelLoops::loop(const LibraryCall &Call) {
  Task &Loop = Run.Fork.newTask(TaskKind::Loop, Call);
  Loop.Held.Handle = Make.make(TermKind::Handle, Make.symbol());
  if (Loop.InGraph)
    Loop.InGraph->OrderUnknown = !Loop.Subject;
  Loop.Copies->Grain = Call[Slot::Grain];
  Run.Fork.runTask(Loop, *Call.At, [&] {
    const Scope *const Own = Here;
    std::optional<Arguments> Iteration;
    for (const TermRef Body : Call.all(Slot::Body))
      Run.Fork.runBody(Loop, copyOfBody(Body, Call), [&](Parameters Wanted) {
        if (Iteration)
          return *Iteration;
        // A C body takes its context before or after its indices.
        Arguments Context = Run.Roles.passedOn(Call);
        const bool ContextFirst = !Context.empty() &&
                                  Wanted.size() > Context.size() &&
                                  !Wanted[0]->has(IsInteger);
        Iteration = iterationOf(
            Loop, Call, Wanted.drop_front(ContextFirst ? Context.size() : 0));
        if (!Iteration->empty())
          Iteration->insert(ContextFirst ? Iteration->begin()
                                         : Iteration->end(),
                            Context.begin(), Context.end());
        return *Iteration;
      });
    Here = Own;
    Loop.Resolved |= !Call[Slot::Body];
    if (const Node *Body = Call.node(Slot::Body);
        Body && Body->has(DropsPartial))
      Loop.Copies->DropsPartialAt = Body->Where ? place(*Body) : Call.Where;
    if (Now.Live)
      combine(Loop, Call);
    if (Now.Live)
      writeResults(Call);
  });

  dropUnwalkedDimensions(Loop);
  Run.Fork.addPending(Loop, !Loop.InGraph);
  if (Loop.InGraph)
    return Loop.Held.Handle;
  Event &Joined = Run.Handle.join(
      Loop.Where, [&](const Task &Other) { return &Other == &Loop; });
  Joined.Flags |= Implicit;
  Joined.Name = Loop.Name;
  return nullptr;
}

} // namespace forkjoin
