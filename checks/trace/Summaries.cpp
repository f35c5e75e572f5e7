#include "trace/Summaries.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

bool forks(const FileFacts &Facts, const Node &Step) {
  if (Step.Kind != Op::Library)
    return Step.Kind == Op::Directive;
  const Meaning &Means = Facts.Meanings[Step.Value];
  return Means.has(MakesPool) ||
         (Means.Does >= Role::Fork && Means.Does <= Role::ParallelReduce);
}

bool waits(const FileFacts &Facts, const Node &Step) {
  return Step.Kind == Op::Library &&
         Facts.Meanings[Step.Value].Blocks >= WaitKind::Socket;
}

llvm::StringRef classOf(llvm::StringRef Method) {
  return Method.rsplit("::").first;
}

} // namespace

Summaries::Summaries(const Program &Linked) : Linked(Linked) {
  llvm::DenseMap<uint64_t, llvm::SmallVector<FunctionId, 1>> Callees;
  std::vector<FunctionId> Forking, Reached;
  std::vector<NodeId> Open;
  for (auto [Unit, Facts] : llvm::enumerate(Linked.units())) {
    PerUnit.emplace_back(Facts.Functions.size());
    for (auto [Index, Defined] : llvm::enumerate(Facts.Functions)) {
      if (Defined.Body == NoId)
        continue;
      const FunctionId Id{static_cast<uint32_t>(Unit),
                          static_cast<uint32_t>(Index)};
      Summary &Own = (*this)[Id];
      for (Open.push_back(Defined.Body); !Open.empty(); ++Own.Size) {
        const Node &Step = Facts.Nodes[Open.back()];
        Open.pop_back();
        llvm::append_range(Open, Facts.operandsOf(Step));
        Own.ForksItself |= forks(Facts, Step);
        Own.Waits |= waits(Facts, Step);
        if (Step.Kind != Op::Call && Step.Kind != Op::Function)
          continue;
        const FunctionId Named{Id.Unit, static_cast<uint32_t>(Step.Value)};
        const auto Link = [&](FunctionId Callee) {
          Callers[Callee.key()].push_back(Id);
          Callees[Id.key()].push_back(Callee);
        };
        if (Step.has(Dispatches))
          llvm::for_each(Linked.overridesOf(Named), Link);
        else if (const FunctionId Callee = Linked.definitionOf(Named))
          Link(Callee);
      }
      // A header's templates and lambdas count only if user code calls them.
      if (Facts.Locations[Defined.Where].Path == 0 ||
          !(Defined.has(IsInstantiation) || Defined.has(IsLambda)))
        Reached.push_back(Id);
      if (!Own.ForksItself && !Defined.has(RunsOnWorker))
        continue;
      Own.Forks = true;
      Forking.push_back(Id);
      if (Defined.has(IsMethod) && !Defined.has(IsLambda))
        ForkingMethods[classOf(Linked.nameOf(Id))].push_back(Id);
    }
  }
  while (!Forking.empty()) {
    const FunctionId Callee = Forking.back();
    Forking.pop_back();
    for (const FunctionId Caller : Callers.lookup(Callee.key()))
      if (!std::exchange((*this)[Caller].Forks, true))
        Forking.push_back(Caller);
  }

  // A depth-first walk leaves a function after its callees. It enters a
  // recursion at the function, not at the lambdas in it.
  std::ranges::sort(Reached, {}, [&](FunctionId Id) {
    return std::pair(!Linked.function(Id).has(OnlyCalledHere), Id.key());
  });
  llvm::DenseSet<uint64_t> Seen;
  std::vector<std::pair<FunctionId, bool>> Walk;
  for (const FunctionId Root : Reached)
    Walk.emplace_back(Root, false);
  while (!Walk.empty()) {
    const auto [Next, IsLeft] = Walk.back();
    Walk.pop_back();
    if (IsLeft) {
      TopDown.push_back(Next);
    } else if (Seen.insert(Next.key()).second) {
      Walk.emplace_back(Next, true);
      for (const FunctionId Callee : Callees.lookup(Next.key()))
        Walk.emplace_back(Callee, false);
    }
  }
  std::reverse(TopDown.begin(), TopDown.end());
}

bool Summaries::isExcluded(FunctionId Id) {
  const auto From = Callers.find(Id.key());
  Summary &Own = (*this)[Id];
  if (Own.Offered || From == Callers.end() ||
      !llvm::all_of(From->second,
                    [&](FunctionId Caller) { return (*this)[Caller].Entered; }))
    return false;
  // Nor can it reach its own callees.
  Own.Entered = true;
  return true;
}

llvm::ArrayRef<FunctionId>
Summaries::forkingSiblingsOf(FunctionId Method) const {
  auto Found = ForkingMethods.find(classOf(Linked.nameOf(Method)));
  if (Found == ForkingMethods.end())
    return {};
  return Found->second;
}

} // namespace forkjoin
