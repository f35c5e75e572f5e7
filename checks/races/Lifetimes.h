// Tasks that outlive what they use.

#ifndef FORKJOIN_RACES_LIFETIMES_H
#define FORKJOIN_RACES_LIFETIMES_H

#include "trace/Trace.h"

namespace forkjoin {

/// A variable whose life ends while a task may still use it.
struct Dangling {
  const Task *User;
  const Event *Death;
  /// Where the task's own code names it.
  Place Use;
};

std::vector<Dangling> findDangling(const Trace &Run);

} // namespace forkjoin

#endif // FORKJOIN_RACES_LIFETIMES_H
