// Decides which functions are the roots of traces.

#ifndef FORKJOIN_TRACE_TRACER_H
#define FORKJOIN_TRACE_TRACER_H

#include "summary/CallGraph.h"
#include "trace/Summaries.h"
#include "trace/Trace.h"

namespace forkjoin {

/// Calls \p Work for each number below \p Count, on \p Threads threads whose
/// stacks have room for deep chains of calls.
void inParallel(size_t Count, unsigned Threads,
                llvm::function_ref<void(size_t)> Work);

class Tracer {
public:
  using Reaches = llvm::MapVector<uint64_t, uint8_t>;

  explicit Tracer(const CallGraph &Graph) : Graph(Graph), Known(Graph) {}

  /// The roots to trace next, in any order or all at once; none when all is
  /// done. It must have been told what the last ones reached.
  std::vector<FunctionId> nextRoots();
  void noteReached(const Reaches &By);

  /// Depends only on the code that \p Root reaches. Safe on many threads.
  void trace(FunctionId Root, Trace &Out);

private:
  void sortIntoRounds();
  bool needsOwnTrace(FunctionId Id);

  const CallGraph &Graph;
  Summaries Known;
  std::vector<std::vector<FunctionId>> Rounds;
  size_t NextRound = 0;
  llvm::DenseMap<uint64_t, uint8_t> Reached;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TRACER_H
