// What the parameters of a function that hands over work are to that work.

#ifndef FORKJOIN_POOLS_SIGNATURE_H
#define FORKJOIN_POOLS_SIGNATURE_H

#include "pools/DataFlow.h"
#include "pools/Pools.h"

namespace forkjoin::pools {

class Signature {
public:
  Signature(const DataFlow &Flows, FunctionId Id, const Conduct &Does)
      : Members(Flows.Members), Own(Flows.Linked.function(Id)),
        Parameters(Flows.Linked.parametersOf(Id)), Does(Does) {}

  /// What \p Sites call, when the function has stored \p Parameter for them.
  /// Empty if that is not the parameter's code, or is called under a lock.
  std::vector<WorkCall> callsOf(unsigned Parameter,
                                llvm::ArrayRef<const Invocation *> Sites) const;
  /// Whether the pool gives the work some of its arguments.
  bool suppliesArguments(const WorkCall &Call) const;
  /// Whether the function has parameters that could say how much work there is.
  bool hasExtent(const PoolEntry &Entry) const;
  bool hasRange() const { return Does.Subtracts || Does.Compares; }
  void placeBounds(PoolEntry &Entry) const;

private:
  std::optional<Operand> operandAt(const Path &Read) const;
  WorkCall describe(const Invocation &Call, Operand Target) const;
  llvm::SmallVector<unsigned, 4> numbers() const;

  const MemberTable &Members;
  const Function &Own;
  const llvm::SmallVector<const Node *, 4> Parameters;
  const Conduct &Does;
};

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_SIGNATURE_H
