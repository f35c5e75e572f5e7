#include "pools/DataFlow.h"
#include "pools/FlowWalk.h"

namespace forkjoin::pools {

const Conduct &DataFlow::of(FunctionId Id, unsigned Depth) {
  if (const Conduct *Known = Whole.lookup(Id.key());
      Known && Known->Height <= Depth)
    return *Known;
  if (const Conduct *Known = Cut.lookup({Id.key(), Depth}))
    return *Known;
  const FunctionId Original = Linked.originalOf(Id);
  const Conduct &Made = Original == Id
                            ? Owned.emplace_back(walk(*this, Id, Depth))
                            : of(Original, Depth);
  (Made.IsCut ? Cut[{Id.key(), Depth}] : Whole[Id.key()]) = &Made;
  return Made;
}

} // namespace forkjoin::pools
