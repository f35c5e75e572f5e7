#include "trace/Tracer.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/thread.h"

namespace forkjoin {

void traceProgram(const Program &Linked,
                  llvm::function_ref<void(FunctionId, const Trace &)> Visit) {
  Summaries Known(Linked);
  // A lambda or an instantiation is best seen from its callers, which know
  // what it captures and calls; it is traced alone only if none reached it.
  const auto TraceIfNeeded = [&](FunctionId Id) {
    const Summary &About = Known[Id];
    if (!(About.Forks || About.Waits) ||
        (Linked.function(Id).has(OnlyCalledHere) &&
         (About.Followed ? !About.CutShort && !About.Recursive
                         : Known.isExcluded(Id))))
      return;
    Trace Run(Linked);
    // In a program that turns recovery on, a crash loses only this function.
    if (!llvm::CrashRecoveryContext().RunSafely([&] {
          Interpreter(Run, Known).run(Id);
          Visit(Id, Run);
        })) {
      Trace Lost(Linked);
      Lost.Complete = false;
      Visit(Id, Lost);
    }
  };
  // File by file, so that what one file spends does not count against another.
  std::vector<std::vector<FunctionId>> PerUnit(Linked.units().size());
  for (const FunctionId Id : Known.topDown())
    PerUnit[Id.Unit].push_back(Id);
  constexpr unsigned StackBytes = 256U << 20;
  llvm::thread(std::optional(StackBytes), [&] {
    for (const auto &Functions : PerUnit)
      llvm::for_each(Functions, TraceIfNeeded);
  }).join();
}

} // namespace forkjoin
