// Finding the bodies that a call may run.

#ifndef FORKJOIN_TRACE_DISPATCH_H
#define FORKJOIN_TRACE_DISPATCH_H

#include "trace/Part.h"

namespace forkjoin {

class Dispatch : Part {
public:
  using Part::Part;

  /// Null if no body is in sight.
  TermRef callAny(FunctionId Callee, bool IsVirtual, TermRef This,
                  ArgumentSource Source, Place Where);
  /// Runs each of \p Bodies in turn. \p Selector decides which one really runs.
  TermRef guess(llvm::ArrayRef<FunctionId> Bodies, TermRef Selector,
                TermRef This, ArgumentSource Source, Place Where);

private:
  llvm::StringRef classOf(TermRef Object);
  FunctionId overrideIn(llvm::StringRef Class,
                        llvm::ArrayRef<FunctionId> Overrides) const;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_DISPATCH_H
