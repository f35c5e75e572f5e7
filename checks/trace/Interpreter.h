// Runs a function's facts on symbolic values, and records a Trace. Each kind of
// construct has a part of its own; this only lets them find one another.

#ifndef FORKJOIN_TRACE_INTERPRETER_H
#define FORKJOIN_TRACE_INTERPRETER_H

#include "trace/Accesses.h"
#include "trace/Branches.h"
#include "trace/CallPolicy.h"
#include "trace/Callables.h"
#include "trace/Calls.h"
#include "trace/Dispatch.h"
#include "trace/Evaluator.h"
#include "trace/Fills.h"
#include "trace/Forks.h"
#include "trace/Graphs.h"
#include "trace/Handles.h"
#include "trace/Jumps.h"
#include "trace/Library.h"
#include "trace/Locks.h"
#include "trace/Loops.h"
#include "trace/OpenMP.h"
#include "trace/OwnPools.h"
#include "trace/ParallelLoops.h"
#include "trace/Signals.h"
#include "trace/Streams.h"
#include "trace/Variables.h"
#include "trace/Waits.h"

namespace forkjoin {

class Interpreter {
public:
  Interpreter(Trace &Out, const CallPolicy &Policy)
      : Policy(Policy), State(Out) {}

  /// Symbols for the receiver of \p Root and then for its parameters.
  llvm::SmallVector<TermRef, 4> inputsOf(FunctionId Root);
  /// Returns the result.
  TermRef run(FunctionId Root, llvm::ArrayRef<TermRef> Inputs);
  void run(FunctionId Root) { run(Root, inputsOf(Root)); }

  const CallPolicy &Policy;
  Machine State;

  Evaluator Values{*this, State};
  Accesses Data{*this, State};
  Variables Locals{*this, State};
  Branches Branch{*this, State};
  Jumps Jump{*this, State};
  Loops Loop{*this, State};
  Fills Filled{*this, State};

  Calls Call{*this, State};
  Callables Callable{*this, State};
  Dispatch Targets{*this, State};

  LibraryRoles Roles{*this, State};
  Locks Lock{*this, State};
  Signals Signal{*this, State};
  Waits Wait{*this, State};
  Streams Stream{*this, State};

  Forks Fork{*this, State};
  Graphs Graph{*this, State};
  Handles Handle{*this, State};
  ParallelLoops Parallel{*this, State};
  OwnPools Pool{*this, State};
  OpenMP Directives{*this, State};
};

inline TermRef Part::eval(const Node &Step) { return Run.Values.eval(Step); }

inline TermRef Part::evalOperand(const Node &Parent, unsigned Index) {
  return Index < Parent.NumOperands ? eval(operand(Parent, Index))
                                    : Make.symbol();
}

} // namespace forkjoin

#endif // FORKJOIN_TRACE_INTERPRETER_H
