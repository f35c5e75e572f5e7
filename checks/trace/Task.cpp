#include "trace/Task.h"
#include "trace/Trace.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace forkjoin {

template <class T> static const T &orEmpty(const std::optional<T> &Payload) {
  static const T Empty;
  return Payload ? *Payload : Empty;
}

const Replicas &Task::copies() const { return orEmpty(Copies); }
const GraphNode &Task::node() const { return orEmpty(InGraph); }
const TaskClauses &Task::clauses() const { return orEmpty(Clauses); }

bool Task::contains(const Event &Inner) const {
  return Inner.Index >= Body->FirstEvent && Inner.Index < Body->EndEvent;
}

bool Task::isWithin(const Task &Outer) const {
  const Task *At = this;
  while (At && At != &Outer)
    At = At->Parent;
  return At != nullptr;
}

bool Task::comesAfter(const Task &Other) const {
  llvm::SmallPtrSet<const Task *, 16> Seen;
  llvm::SmallVector<const Task *, 16> Open{this};
  while (!Open.empty())
    for (const Task *Earlier : Open.pop_back_val()->After) {
      if (Earlier == &Other)
        return true;
      if (Seen.insert(Earlier).second)
        Open.push_back(Earlier);
    }
  return false;
}

} // namespace forkjoin
