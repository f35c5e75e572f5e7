// Makes each function's summary when it is first wanted, from the bottom up.

#ifndef FORKJOIN_TRACE_SUMMARIES_H
#define FORKJOIN_TRACE_SUMMARIES_H

#include "summary/CallGraph.h"
#include "summary/Summary.h"
#include <memory>
#include <mutex>

namespace forkjoin {

/// A summary depends only on the code below its function, so threads may share
/// these and ask for them in any order.
class Summaries {
public:
  explicit Summaries(const CallGraph &Graph) : Graph(Graph) {}

  const Summary &of(FunctionId Id);

private:
  const Summary *find(FunctionId Id);
  const Summary &make(FunctionId Id);

  const CallGraph &Graph;
  std::mutex Guard;
  llvm::DenseMap<uint64_t, std::unique_ptr<Summary>> Made;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_SUMMARIES_H
