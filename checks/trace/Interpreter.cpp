#include "trace/Interpreter.h"

namespace forkjoin {

llvm::SmallVector<TermRef, 4> Interpreter::inputsOf(FunctionId Root) {
  Trace &Out = State.Out;
  llvm::SmallVector<TermRef, 4> Inputs{Out.Make.symbol("this", FromCaller)};
  for (const Node *Parameter : Out.Linked.parametersOf(Root))
    Inputs.push_back(Out.Make.symbol(
        Out.Linked.units()[Root.Unit].Strings[Parameter->Name], FromCaller));
  return Inputs;
}

TermRef Interpreter::run(FunctionId Root, llvm::ArrayRef<TermRef> Inputs) {
  return Call.enter(Root, Inputs.front(), Inputs.drop_front(),
                    State.Out.Linked.placeOf(Root));
}

} // namespace forkjoin
