// A library's parallel loops and reductions, run as one iteration.

#ifndef FORKJOIN_TRACE_PARALLELLOOPS_H
#define FORKJOIN_TRACE_PARALLELLOOPS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class ParallelLoops : Part {
public:
  using Part::Part;

  TermRef loop(const LibraryCall &Call);
  TermRef addCounter(Task &Loop, TermRef Extent, unsigned From);
  std::pair<TermRef, TermRef> chunkBounds(Task &Loop, TermRef First,
                                          TermRef Last);

private:
  Arguments iterationOf(Task &Loop, const LibraryCall &Call, Parameters Wanted);
  TermRef chunkOf(Task &Loop, TermRef Range, bool IsOutermost);
  TermRef copyOfBody(TermRef Body, const LibraryCall &Call);
  Place overwriteOf(llvm::StringRef Member, const Task &Loop,
                    size_t EndEvent) const;
  void writeResults(const LibraryCall &Call);
  void combine(Task &Loop, const LibraryCall &Call);
  void dropUnwalkedDimensions(Task &Loop);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_PARALLELLOOPS_H
