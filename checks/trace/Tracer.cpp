#include "trace/Tracer.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/thread.h"

namespace forkjoin {

void traceProgram(const Program &Linked,
                  llvm::function_ref<void(FunctionId, const Trace &)> Visit) {
  Summaries Known(Linked);
  // A lambda or an instantiation is best seen from its callers, which know
  // what it captures and calls; it is traced alone only if none reached it.
  const auto TraceAll = [&](bool OnlyCalled) {
    for (auto [Unit, Facts] : llvm::enumerate(Linked.units()))
      for (auto [Index, Defined] : llvm::enumerate(Facts.Functions)) {
        const FunctionId Id{static_cast<uint32_t>(Unit),
                            static_cast<uint32_t>(Index)};
        const Summary &About = Known[Id];
        if (!(About.Forks || About.Waits) || !About.Reachable ||
            Defined.has(OnlyCalledHere) != OnlyCalled ||
            (OnlyCalled && About.Followed && !About.Recursive))
          continue;
        Trace Run(Linked);
        Interpreter(Run, Known).run(Id);
        Visit(Id, Run);
      }
  };
  constexpr unsigned StackBytes = 256U << 20;
  llvm::thread(std::optional(StackBytes), [&] {
    TraceAll(false);
    TraceAll(true);
  }).join();
}

} // namespace forkjoin
