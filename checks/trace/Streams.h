// Input and output, which block, log or change a string as the stream decides.

#ifndef FORKJOIN_TRACE_STREAMS_H
#define FORKJOIN_TRACE_STREAMS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Streams : Part {
public:
  using Part::Part;

  TermRef evalStream(const Node &Step);
  void transfer(const LibraryCall &Call);
  /// \p Waits is what the call does to a stream of unknown kind.
  void use(TermRef Stream, llvm::StringRef Name, WaitKind Waits, Place Where);

private:
  llvm::DenseMap<TermRef, StreamKind> Kinds;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_STREAMS_H
