// Calls of the functions of a pool that was inferred.

#ifndef FORKJOIN_TRACE_OWNPOOLS_H
#define FORKJOIN_TRACE_OWNPOOLS_H

#include "pools/Pools.h"
#include "trace/Part.h"

namespace forkjoin {

class OwnPools : Part {
public:
  using Part::Part;

  /// Stands for a call of \p Callee, which is not looked into.
  TermRef handOver(FunctionId Callee, const PoolEntry &Entry, TermRef This,
                   llvm::ArrayRef<TermRef> Values, Place Where);
  /// Joins the tasks that a call, which is about to be followed, waits for.
  void noteCall(FunctionId Callee, TermRef This, const Arguments &Given,
                Place Where);
  /// Notes the pool that a call has made, if any.
  void noteReturn(FunctionId Callee, TermRef This, const Arguments &Given,
                  TermRef Result, Place Where);
  /// As Pools::explains, if a thread or a join makes this call.
  std::optional<bool> explains(Place Call) const;
  /// Whether to leave this call out, since it runs a pool's work.
  bool leavesOut(Place Call);
  /// Whether \p Pool, which may be a library's, was made with one thread.
  bool hasOneThread(TermRef Pool);

private:
  struct Request {
    FunctionId Callee;
    const PoolEntry &Entry;
    llvm::ArrayRef<TermRef> Values;
    /// Stands for a last bound that is not known.
    TermRef Limit;
  };

  FunctionId root() const;
  bool mayBeOnWorker() const;
  bool isForBlockingWork(const Request &Asked, TermRef Pool) const;
  TermRef poolOf(const InferredPool &Pool);
  TermRef valueOf(const Request &Asked, unsigned Parameter);
  TermRef objectOf(const Request &Asked, unsigned Parameter);
  bool isCopied(const Request &Asked, unsigned Parameter) const;
  TermRef reach(const Request &Asked, const Operand &Source);
  TermRef codeOf(const Request &Asked, const WorkCall &Call);
  Argument argumentOf(const Request &Asked, const Operand &Source);
  Arguments argumentsOf(const Request &Asked, const WorkCall &Call,
                        Task &Started, Parameters Wanted);
  void supplyIndices(const Request &Asked, Task &Loop, Parameters Wanted,
                     llvm::ArrayRef<unsigned> Open, Arguments &Given);

  void join(FunctionId Callee, TermRef This, const Arguments &Given,
            Place Where);

  llvm::DenseSet<TermRef> SingleThreaded;
  /// The task objects that a task was made of.
  llvm::DenseMap<const Task *, TermRef> Objects;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_OWNPOOLS_H
