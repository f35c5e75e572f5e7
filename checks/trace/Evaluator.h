// Gives each node to the part that knows it, and computes pure values.

#ifndef FORKJOIN_TRACE_EVALUATOR_H
#define FORKJOIN_TRACE_EVALUATOR_H

#include "trace/Part.h"

namespace forkjoin {

class Evaluator : Part {
public:
  using Part::Part;

  TermRef eval(const Node &Step);
  /// Evaluates an address only to act on the object there, so that a handle in
  /// it goes nowhere.
  TermRef name(const Node &Step);
  llvm::SmallVector<TermRef, 4> evalOperands(const Node &Parent);

  /// The result of a function that returns no value.
  const TermRef Nothing = Make.symbol();

private:
  TermRef dispatch(const Node &Step);
  TermRef evalUnknown(const Node &Step);
  TermRef evalGlobal(const Node &Step);
  TermRef evalArithmetic(const Node &Step);
  TermRef evalObject(const Node &Step);
  TermRef fieldOf(TermRef Object, const Node &Step);

  uint32_t Nesting = 0;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_EVALUATOR_H
