// Running both ways of a choice, and putting the two together again.

#ifndef FORKJOIN_TRACE_BRANCHES_H
#define FORKJOIN_TRACE_BRANCHES_H

#include "trace/Part.h"

namespace forkjoin {

class Branches : Part {
public:
  using Part::Part;

  TermRef evalIf(const Node &Step);
  void evalSwitch(const Node &Step);
  void evalTry(const Node &Step);

  TermRef branch(TermRef Condition, Place Where, Producer Then, Producer Else);
  /// Runs each of \p Count ways from the same state. Each opens its own guard.
  void anyOf(size_t Count, llvm::function_ref<void(size_t)> Way);
  /// Opens guards, and learns from them.
  void assume(TermRef Condition, bool Holds, Place Where);
  /// What the outcome of a test says of locks, signals and tasks.
  void learn(TermRef Condition, bool Holds, Place Where);
  /// \p Left is the way taken if the condition that \p Which gives holds.
  Flow merge(const Flow &Left, const Flow &Right, Producer Which);

private:
  struct Side;
  Side take(TermRef Condition, bool Holds, Place Where, Producer Body,
            Memory::Mark From, Tick Start);
  void mergeMemory(TermRef Condition, const Side &First, const Side &Second);
  void evalCases(const Node &Step, TermRef Value, unsigned Next);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_BRANCHES_H
