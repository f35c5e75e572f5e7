#include "trace/Tracer.h"
#include "trace/Interpreter.h"
#include "llvm/Support/thread.h"
#include <atomic>

namespace forkjoin {

void inParallel(size_t Count, unsigned Threads,
                llvm::function_ref<void(size_t)> Work) {
  constexpr unsigned StackBytes = 256U << 20;
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Workers;
  while (Workers.size() < std::min<size_t>(Count, std::max(Threads, 1U)))
    Workers.emplace_back(std::optional(StackBytes), [&] {
      for (size_t Index; (Index = Next++) < Count;)
        Work(Index);
    });
  for (llvm::thread &Worker : Workers)
    Worker.join();
}

/// A lambda or an instantiation is best seen from its callers, which know what
/// it captures and calls. So its round comes after theirs.
void Tracer::sortIntoRounds() {
  llvm::DenseMap<uint64_t, size_t> RoundOf;
  Rounds.resize(1);
  for (const FunctionId Id : Graph.topDown()) {
    if (!Graph[Id].causes(MayFork) && !(Graph[Id].Does & MayWait))
      continue;
    size_t Round = 0;
    if (Graph.Linked.function(Id).has(OnlyCalledHere))
      for (const FunctionId Caller : Graph[Id].Callers)
        Round = std::max(Round, RoundOf.lookup(Caller.key()) + 1);
    RoundOf[Id.key()] = Round;
    Rounds.resize(std::max(Rounds.size(), Round + 1));
    Rounds[Round].push_back(Id);
  }
}

bool Tracer::needsOwnTrace(FunctionId Id) {
  if (!Graph.Linked.function(Id).has(OnlyCalledHere))
    return true;
  const uint8_t How = Reached.lookup(Id.key());
  if (How & WasEntered)
    return How & WasPassedOver;
  const auto &Callers = Graph[Id].Callers;
  const bool IsRuledOut = !(How & WasOffered) && !Callers.empty() &&
                          llvm::all_of(Callers, [&](FunctionId Caller) {
                            return Reached.lookup(Caller.key()) & WasEntered;
                          });
  // Nor can it reach its own callees.
  if (IsRuledOut)
    Reached[Id.key()] |= WasEntered;
  return !IsRuledOut;
}

std::vector<FunctionId> Tracer::nextRoots() {
  if (Rounds.empty())
    sortIntoRounds();
  std::vector<FunctionId> Roots;
  while (Roots.empty() && NextRound < Rounds.size())
    llvm::copy_if(Rounds[NextRound++], std::back_inserter(Roots),
                  [&](FunctionId Id) { return needsOwnTrace(Id); });
  return Roots;
}

void Tracer::noteReached(const Reaches &By) {
  for (const auto &[Key, How] : By)
    Reached[Key] |= How;
}

void Tracer::trace(FunctionId Root, Trace &Out) {
  const RootPolicy Policy(Graph, Known);
  Interpreter(Out, Policy).run(Root);
  assert(Out.brokenInvariant().empty());
}

} // namespace forkjoin
