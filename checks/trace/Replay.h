// Applies a summary at one call: its effects become events of the trace.

#ifndef FORKJOIN_TRACE_REPLAY_H
#define FORKJOIN_TRACE_REPLAY_H

#include "summary/Summary.h"
#include "trace/Part.h"

namespace forkjoin {

class Replay : Part {
public:
  Replay(Interpreter &Run, Machine &State, const Summary &Known)
      : Part(Run, State), Known(Known), Translated(Known.Make.count() + 1),
        Scopes(Known.Contexts.size()), Protections(Known.Protections.size()) {}

  /// Returns the result of the call.
  TermRef apply(FunctionId Callee, TermRef This, llvm::ArrayRef<TermRef> Values,
                Place Where);

private:
  TermRef translate(TermRef Part);
  Tick translate(Tick Moment);
  /// False if the caller's values rule the context out.
  bool enter(uint32_t Context);
  const Protection &protectionOf(uint32_t Index);
  void perform(const Summary::Effect &Step);
  void performPostponed(const Action &Step);

  const Summary &Known;
  /// By the Id of a term of the summary.
  std::vector<TermRef> Translated;
  /// The unknowns before this one have been given terms.
  size_t NextUnknown = 0;
  llvm::SmallDenseMap<Tick, Tick, 4> Moments;
  /// Null once a context is ruled out.
  std::vector<std::optional<const Scope *>> Scopes;
  std::vector<std::optional<Protection>> Protections;
  Scope *Own = nullptr;
  Protection Outside;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_REPLAY_H
