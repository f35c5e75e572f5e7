// How two accesses by different threads of an OpenMP team are related.

#ifndef FORKJOIN_RACES_TEAMS_H
#define FORKJOIN_RACES_TEAMS_H

#include "races/Concurrency.h"
#include "races/Excuses.h"
#include "trace/Trace.h"

namespace forkjoin {

/// The loop of \p Team that shares out the iteration which holds \p Access.
const Task *worksharingLoopOf(const Event &Access, const Task &Team);
/// So many consecutive iterations go to one thread.
int64_t chunkLengthOf(const Task &Loop);

class TeamRelation {
public:
  TeamRelation(const Trace &Run, const Task &Team);

  /// Depends only on the addresses and the tasks of the two.
  Concurrency runsOf(const Event &Write, const Event &Other) const;
  MaybeExcuse orderOf(const Event &Write, const Event &Other) const;

private:
  const Scope *oneThreadAround(const Event &Access) const;
  bool wrapsAround(const Event &One, const Event &Another) const;

  const Trace &Run;
  const Task &Team;
  Concurrency Threads;
};

} // namespace forkjoin

#endif // FORKJOIN_RACES_TEAMS_H
