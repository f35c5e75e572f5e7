// Gives each library call to the part that knows its role, and runs the bodies
// that a library calls in place.

#ifndef FORKJOIN_TRACE_LIBRARY_H
#define FORKJOIN_TRACE_LIBRARY_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class LibraryRoles : Part {
public:
  using Part::Part;

  TermRef evalLibrary(const Node &Step);
  /// The arguments that a library hands on to a body.
  Arguments passedOn(const LibraryCall &Call);
  /// Returns the last result; null if no body is in sight.
  TermRef callBodies(const LibraryCall &Call);
  const Runtime &runtimeOf(const Meaning &Means) const;
  TermRef workerIndex();

private:
  TermRef perform(const LibraryCall &Call);
  TermRef makePool(const LibraryCall &Call);
  TermRef callInPlace(const LibraryCall &Call);
  void callOnce(const LibraryCall &Call);
  void callForEach(const LibraryCall &Call);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_LIBRARY_H
