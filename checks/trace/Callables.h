// Calling a value: a closure, a function pointer, a bound call.

#ifndef FORKJOIN_TRACE_CALLABLES_H
#define FORKJOIN_TRACE_CALLABLES_H

#include "trace/Part.h"

namespace forkjoin {

class Callables : Part {
public:
  using Part::Part;

  TermRef evalBound(const Node &Step);
  /// Null if the code is not in sight.
  TermRef invoke(TermRef Callable, ArgumentSource Source, Place Where);
  /// The same, for a call that the user wrote. Notes if its target is unknown.
  TermRef callValue(TermRef Callable, const Arguments &Given, Place Where);

private:
  TermRef invokeBound(TermRef Bound, ArgumentSource Source, Place Where);
  TermRef invokeFunction(FunctionId Named, ArgumentSource Source, Place Where);
  llvm::ArrayRef<FunctionId> storedAt(TermRef Callable) const;
  bool isKnown(TermRef Callable) const;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_CALLABLES_H
