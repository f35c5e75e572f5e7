#include "trace/Variables.h"
#include "trace/Interpreter.h"

namespace forkjoin {

TermRef Variables::addressOf(const Node &Local) {
  TermRef &Address = Active->Variables[Local.Value];
  if (!Address)
    Address = Make.variable({}, place(Local));
  return Address;
}

TermRef Variables::declare(const Node &Step, TermRef Value) {
  const TermRef Address =
      Make.variable(text(Step.Name), place(Step),
                    Step.has(IsImplicit) ? FromTemporary : FromNowhere);
  Active->Variables[Step.Value] = Address;
  if (Value || !Step.has(Initialises)) {
    Run.Data.assign(Address, Value ? Value : evalOperand(Step, 0));
  } else {
    Mem.forget(Address);
    evalOperand(Step, 0);
  }
  if (!Step.has(IsReference))
    Alive.push_back(
        {Address, Step.NumOperands > 1 ? &operand(Step, 1) : nullptr});
  return Address;
}

TermRef Variables::temporary(TermRef Value) {
  const TermRef Address = Make.variable({}, {}, FromTemporary);
  Mem.store(Address, Value);
  return Address;
}

TermRef Variables::evalScope(const Node &Step) {
  const size_t First = mark();
  const TermRef Last = Run.Jump.evalBlock(Step);
  if (Last)
    Run.Handle.noteHandles(nullptr, Last);
  endLives(First, {});
  forget(First);
  return Last;
}

void Variables::endLives(size_t Mark, Place Where) {
  for (size_t Index = Alive.size(); Index > Mark && Now.Live; --Index) {
    const Variable Dying = Alive[Index - 1];
    if (Dying.Destructor)
      eval(*Dying.Destructor);
    if (!Now.Pending.empty())
      Run.Handle.die(Dying.Address, Where);
  }
}

} // namespace forkjoin
