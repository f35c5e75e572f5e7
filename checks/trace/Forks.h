// Starting tasks, and running their bodies.

#ifndef FORKJOIN_TRACE_FORKS_H
#define FORKJOIN_TRACE_FORKS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Forks : Part {
public:
  using Part::Part;

  TermRef fork(const LibraryCall &Call);
  void invokeAll(const LibraryCall &Call);
  void runCoroutine(const Node &Body, Procedure RunBody);
  /// Work that a summarised call starts and joins.
  void forkUnseen(const TaskOrigin &Origin, TermRef Enabled, TermRef Pool);
  /// Opens a task that stands for any which may call the function at \p Where.
  const Task &enterStandIn(Place Where);

  Task &newTask(TaskKind Kind, const Node &Step, const Meaning &Means);
  Task &newTask(TaskKind Kind, const LibraryCall &Call);
  void runTask(Task &Started, const Node &Step, Procedure Body);
  void runBody(Task &Started, TermRef Callable, ArgumentSource Source);
  void addPending(Task &Started, bool Running = true);

private:
  void recordFork(Task &Started);
  Scope &openBody(Task &Started);
  void runOnce(Task &Started, Procedure Body);
  void runForked(Task &Forked, const LibraryCall &Call);
  bool continuesAnother(const LibraryCall &Call);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_FORKS_H
