#include "trace/Jumps.h"
#include "trace/Interpreter.h"

namespace forkjoin {

TermRef Jumps::evalBlock(const Node &Step) {
  TermRef Last = nullptr;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node *First = &operand(Step, Index);
    while (First->Kind == Op::Block && First->NumOperands > 0 && !Now.Live)
      First = &operand(*First, 0);
    if (First->Kind == Op::Label)
      evalLabel();
    if (Now.Live)
      Last = evalOperand(Step, Index);
  }
  return Last;
}

void Jumps::evalLabel() {
  if (Active->Gotos.Jumps > 0) {
    Now = Run.Branch.merge(Now, Active->Gotos.Arrived,
                           [&] { return Make.symbol(); });
    while (Here->Kind == ScopeKind::Guard && !Here->Counter)
      Here = Here->Parent;
  }
  if (Now.Live)
    Run.Loop.forgetAssignedIn(
        Active->Facts->Nodes[Linked.function(Active->Id).Body]);
}

void Jumps::evalReturn(const Node &Step) {
  TermRef Value = nullptr;
  if (Step.NumOperands > 0)
    Value = evalOperand(Step, 0);
  if (Value && Now.Live) {
    Active->Results.emplace_back(State.pathConditionSince(Active->Own->Start),
                                 Value);
    Run.Handle.noteHandles(nullptr, Value);
  }
  jump(&Active->Returns, place(Step), Value);
}

void Jumps::evalJump(const Node &Step) {
  switch (Step.Kind) {
  case Op::Return:
    return evalReturn(Step);
  case Op::Break:
    return jump(Active->Breaks, place(Step));
  case Op::Continue:
    return jump(Active->Continues, place(Step));
  case Op::Goto:
    Active->Gotos.FirstAlive = Run.Locals.mark();
    return jump(&Active->Gotos, place(Step));
  default:
    Run.Values.evalOperands(Step);
    if (Now.Live)
      record(Step.Kind == Op::Throw ? EventKind::Throw : EventKind::Exit,
             place(Step))
          .Name = text(Step.Name);
    Now.Live = false;
  }
}

Target Jumps::newTarget() {
  Target Made;
  Made.FirstAlive = Run.Locals.mark();
  Made.Start = Make.advance();
  return Made;
}

void Jumps::jump(Target *To, Place Where, TermRef Result) {
  if (To && Now.Live) {
    Event &Left = record(EventKind::Jump, Where);
    Left.Flags = To == &Active->Returns ? Returns : 0;
    Left.Value = Result;
    Run.Locals.endLives(To->FirstAlive, Where);
    To->Arrived = Run.Branch.merge(
        Now, To->Arrived, [&] { return State.pathConditionSince(To->Start); });
    ++To->Jumps;
  }
  Now.Live = false;
}

void Jumps::arrive(const Target &At, size_t FirstLost) {
  Now = Run.Branch.merge(Now, At.Arrived,
                         [&] { return State.pathConditionSince(At.Start); });
  if (At.Jumps == 0 || Lost.size() == FirstLost)
    return;
  // The paths that meet here disagree about all that was written once the
  // first of them had left.
  Memory::Mark From = Mem.mark();
  llvm::SmallSetVector<TermRef, 8> Disputed;
  for (const LostWrites &Path : lostSince(FirstLost)) {
    From = std::min(From, Path.From);
    Disputed.set_union(Path.Addresses);
  }
  Disputed.set_union(Mem.writtenSince(From, Make.now() + 1));
  for (const TermRef Address : Disputed)
    if (!rootOf(Address)->has(FromHeap) ||
        !rootOf(Address)->is(TermKind::Variable))
      Mem.forget(Address);
}

} // namespace forkjoin
