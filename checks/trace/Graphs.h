// Tasks that wait in a graph until it is run, and the edges between them.

#ifndef FORKJOIN_TRACE_GRAPHS_H
#define FORKJOIN_TRACE_GRAPHS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Graphs : Part {
public:
  using Part::Part;

  void order(const LibraryCall &Call);
  /// Returns the handle of the run.
  TermRef run(const LibraryCall &Call);
  TermRef forkDependent(const LibraryCall &Call);
  /// A graph or a group that the library handed to a body is waited for as that
  /// body ends. Its tasks are among those from \p FirstTask on.
  void runGraphsOf(const Task &Owner, size_t FirstTask);

private:
  Task *taskNamedBy(TermRef Named);
  void feed(Task &Node, const LibraryCall &Call);
  void findOverlaps(llvm::ArrayRef<Task *> Nodes);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_GRAPHS_H
