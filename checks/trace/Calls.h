// Calls of a known function: followed, summarised, or left as unknown code.

#ifndef FORKJOIN_TRACE_CALLS_H
#define FORKJOIN_TRACE_CALLS_H

#include "trace/Part.h"

namespace forkjoin {

class Calls : Part {
public:
  using Part::Part;

  TermRef evalCall(const Node &Step);
  /// \p Callee has a body.
  TermRef call(FunctionId Callee, TermRef This, ArgumentSource Source,
               Place Where);
  TermRef enter(FunctionId Callee, TermRef This, llvm::ArrayRef<TermRef> Values,
                Place Where);
  /// A function that an annotation vouches for.
  TermRef callTrusted(FunctionId Callee, TermRef This, Place Where);
  /// Leaves the call in the trace, for a caller that knows more.
  Event &postpone(TermRef Callable, TermRef This, const Arguments &Given,
                  Place Where);
  llvm::ArrayRef<TermRef> valuesOf(const Arguments &Given);
  /// Whether this task has already guessed at what such a call does.
  bool isGuessedAgain(FunctionId Callee, TermRef This, const Arguments &Given);
  /// A loop that is run again has not made its calls yet.
  size_t mark() const { return Applied.size(); }
  void forget(size_t Mark) {
    while (Applied.size() > Mark)
      Applied.pop_back();
  }

private:
  uint64_t kindOfCall(FunctionId Callee, TermRef This, const Arguments &Given,
                      Tick PrivateFrom) const;
  llvm::SmallVector<TermRef, 4> bind(FunctionId Callee, const Arguments &Given,
                                     Place Where);
  TermRef approach(FunctionId Callee, TermRef This, const Arguments &Given,
                   Place Where);
  TermRef summarise(FunctionId Callee, TermRef This, const Arguments &Given,
                    Place Where);
  void summariseDeeperCalls(FunctionId Callee, TermRef This, Arguments Given,
                            Place Where);
  bool isTooDeep(FunctionId Callee) const;
  bool isRepeat(FunctionId Callee, TermRef This, const Arguments &Given);
  TermRef callOutOfSight(const Node &Step, TermRef This,
                         const Arguments &Given);
  TermRef expose(FunctionId Callee, TermRef This, const Arguments &Given);

  llvm::DenseMap<uint64_t, unsigned> OnStack;
  /// The kinds of call that each task has made through a summary.
  llvm::SetVector<std::pair<const Scope *, uint64_t>> Applied;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_CALLS_H
