// Which calls are followed. That depends on the callee and on where the call
// is, and never on what has been spent so far.

#ifndef FORKJOIN_TRACE_CALLPOLICY_H
#define FORKJOIN_TRACE_CALLPOLICY_H

#include "summary/CallGraph.h"
#include "summary/Summary.h"
#include "trace/Machine.h"

namespace forkjoin {

class Summaries;

enum class Approach : uint8_t {
  Follow,
  Summarise,
  /// Leave the call itself in the trace, for whoever reads that.
  Postpone,
  /// Nothing that it does can matter here.
  PassOver,
};

class CallPolicy {
public:
  CallPolicy(const CallGraph &Graph, Summaries *Known)
      : Graph(Graph), Known(Known) {}
  virtual ~CallPolicy() = default;

  virtual Approach choose(FunctionId Callee, const Machine &State) const = 0;
  /// Whether to leave a call whose target only a caller can know.
  virtual bool postponesGuesses() const = 0;
  /// Whether running \p Callee only adds context to a trace of its own.
  virtual bool retraces(FunctionId, const Machine &) const { return false; }
  const Summary &summaryOf(FunctionId Callee) const;

  const CallGraph &Graph;

private:
  Summaries *Known;
};

/// For a trace that the rules will read.
class RootPolicy : public CallPolicy {
public:
  RootPolicy(const CallGraph &Graph, Summaries &Known)
      : CallPolicy(Graph, &Known) {}

  Approach choose(FunctionId Callee, const Machine &State) const override;
  bool postponesGuesses() const override { return false; }
  bool retraces(FunctionId Callee, const Machine &State) const override;

private:
  bool addsContext(FunctionId Callee, const Machine &State) const;
};

/// For the trace that becomes a summary. That may rest only on the summaries of
/// functions further down, so a recursion is left for whoever applies it.
class SummaryPolicy : public CallPolicy {
public:
  SummaryPolicy(const CallGraph &Graph, Summaries &Known, FunctionId Of)
      : CallPolicy(Graph, &Known), Component(Graph[Of].Component) {}

  Approach choose(FunctionId Callee, const Machine &State) const override;
  bool postponesGuesses() const override { return true; }

private:
  uint32_t Component;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_CALLPOLICY_H
