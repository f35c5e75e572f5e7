#include "pools/Pools.h"
#include "pools/Inference.h"

namespace forkjoin {

Pools::Pools(const Program &Linked, CallersOf Callers) {
  for (const FileFacts &Facts : Linked.units())
    for (const Holder &Each : Facts.SingleThreaded)
      SingleThreaded.insert(
          {Facts.Strings[Each.Class], Facts.Strings[Each.Name]});
  Inference(Linked, Callers, *this).run();
}

const PoolEntry *Pools::entryOf(FunctionId Id) const {
  const auto Found = Entries.find(Id.key());
  return Found == Entries.end() ? nullptr : &Found->second;
}

llvm::ArrayRef<const InferredPool *> Pools::joinedBy(FunctionId Id) const {
  const auto Found = Joins.find(Id.key());
  if (Found == Joins.end())
    return {};
  return Found->second;
}

std::optional<bool> Pools::explains(const SourcePoint &Call) const {
  const auto Found = Sites.find(Call);
  return Found == Sites.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace forkjoin
