#include "trace/Summaries.h"
#include "trace/Condense.h"
#include "trace/Interpreter.h"

namespace forkjoin {

const Summary *Summaries::find(FunctionId Id) {
  const std::lock_guard Lock(Guard);
  const auto Found = Made.find(Id.key());
  return Found == Made.end() ? nullptr : Found->second.get();
}

const Summary &Summaries::make(FunctionId Id) {
  Trace Own(Graph.Linked);
  const SummaryPolicy Policy(Graph, *this, Id);
  Interpreter Run(Own, Policy);
  const auto Inputs = Run.inputsOf(Id);
  const Task &Runner = Run.Fork.enterStandIn(Graph.Linked.placeOf(Id));
  const TermRef Result = Run.run(Id, Inputs);
  auto New = std::make_unique<Summary>();
  condense(Run.State, Runner, Inputs, Result, *New);
  const std::lock_guard Lock(Guard);
  return *Made.try_emplace(Id.key(), std::move(New)).first->second;
}

const Summary &Summaries::of(FunctionId Id) {
  if (const Summary *Known = find(Id))
    return *Known;
  // Those below come first, so that a long chain of calls needs no deep stack.
  Functions Needed, Open{Id};
  llvm::DenseSet<uint64_t> Seen{Id.key()};
  while (!Open.empty())
    for (const FunctionId Callee : Graph[Open.pop_back_val()].Callees) {
      const bool IsHeavy = !Graph.isLight(Callee);
      if (!Seen.insert(Callee.key()).second || Graph[Callee].IsTangled ||
          (IsHeavy && find(Callee)))
        continue;
      Open.push_back(Callee);
      if (IsHeavy && Graph[Callee].Component < Graph[Id].Component)
        Needed.push_back(Callee);
    }
  std::ranges::sort(Needed, {},
                    [&](FunctionId One) { return Graph[One].Component; });
  for (const FunctionId Callee : Needed)
    if (!find(Callee))
      make(Callee);
  return make(Id);
}

} // namespace forkjoin
