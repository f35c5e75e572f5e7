// What each part of the interpreter needs of the whole.

#ifndef FORKJOIN_TRACE_PART_H
#define FORKJOIN_TRACE_PART_H

#include "trace/Machine.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace forkjoin {

class Interpreter;

using Procedure = llvm::function_ref<void()>;
using Producer = llvm::function_ref<TermRef()>;

/// What a library hands to a body, before it is fitted to the parameter.
struct Argument {
  enum Form : uint8_t { Value, Address, AsDeclared };
  TermRef Given;
  Form Is = Value;
};
using Arguments = llvm::SmallVector<Argument, 4>;
using Parameters = llvm::ArrayRef<const Node *>;
using ArgumentSource = llvm::function_ref<Arguments(Parameters)>;

class Part {
public:
  Part(Interpreter &Run, Machine &State)
      : Run(Run), State(State), Out(State.Out), Linked(Out.Linked),
        Make(Out.Make), Mem(State.Mem), Active(State.Active), Here(State.Here),
        Now(State.Now) {}

protected:
  TermRef eval(const Node &Step);
  /// A new symbol, if there is no such operand.
  TermRef evalOperand(const Node &Parent, unsigned Index);
  TermRef evalAddress(const Node &Parent) {
    return withoutLength(evalOperand(Parent, 0));
  }

  const Node &operand(const Node &Parent, unsigned Index) const {
    const FileFacts &Facts = *Active->Facts;
    return Facts.Nodes[Facts.Operands[Parent.FirstOperand + Index]];
  }
  llvm::StringRef text(StringId Id) const { return Active->Facts->Strings[Id]; }
  Place place(const Node &Step) const { return {Active->Id.Unit, Step.Where}; }
  FunctionId functionNamedBy(const Node &Step) const {
    return {Active->Id.Unit, static_cast<uint32_t>(Step.Value)};
  }

  Event &record(EventKind Kind, Place Where, TermRef Subject = nullptr) {
    return State.record(Kind, Where, Subject);
  }
  void inScope(ScopeKind Kind, Place Where, Procedure Body) {
    Scope &Opened = State.open(Kind, Where);
    Body();
    State.close(Opened);
  }

  Interpreter &Run;
  Machine &State;
  Trace &Out;
  const Program &Linked;
  Terms &Make;
  Memory &Mem;
  Frame *&Active;
  const Scope *&Here;
  Flow &Now;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_PART_H
