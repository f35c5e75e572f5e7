#include "pools/Signature.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin::pools {

/// The parameter that is found at \p Read, or that this path leads through.
std::optional<Operand> Signature::operandAt(const Path &Read) const {
  const auto Steps = Read.steps();
  for (size_t After = Steps.size(); After > 0; --After)
    for (const Handover &Store : Does.Handovers) {
      if (!Store.Value.isWholeInput() || Store.Value.IsWrapped ||
          Store.Value.Number == 0 || Steps[After - 1] == Contents ||
          Store.Address.lastMember() != Steps[After - 1])
        continue;
      Operand Found{static_cast<unsigned>(Store.Value.Number - 1)};
      for (const MemberId Step : Steps.drop_front(After))
        if (Step != Contents || !Found.Steps.empty())
          Found.Steps.push_back({Members[Step].Class, Members[Step].Name});
      return Found;
    }
  return std::nullopt;
}

WorkCall Signature::describe(const Invocation &Call, Operand Target) const {
  WorkCall Made{std::move(Target), Call.Method, Call.Dispatches};
  for (const Path &Given : Call.Arguments) {
    std::optional<Operand> Source;
    if (!Call.IsDeferred)
      Source = operandAt(Given);
    else if (Given.isWholeInput() && Given.Number != 0)
      Source = {static_cast<unsigned>(Given.Number - 1)};
    // A number may have been counted on from there.
    if (Source && Source->Steps.empty() &&
        Parameters[Source->Parameter]->has(IsInteger))
      Source.reset();
    Made.Arguments.push_back(std::move(Source));
  }
  return Made;
}

std::vector<WorkCall>
Signature::callsOf(unsigned Parameter,
                   llvm::ArrayRef<const Invocation *> Sites) const {
  std::vector<WorkCall> Found;
  bool IsLocked = false;
  const auto Add = [&](const Invocation &Call, Operand Target) {
    IsLocked |= Call.IsUnderLock;
    if (llvm::none_of(Found, [&](const WorkCall &Old) {
          return Old.Target == Target && Old.Method == Call.Method;
        }))
      Found.push_back(describe(Call, std::move(Target)));
  };
  for (const Invocation &Call : Does.Invocations)
    if (Call.IsDeferred && Call.Target.isWholeInput() &&
        Call.Target.Number == Parameter + 1)
      Add(Call, {Parameter});
  const bool IsInClosure = !Found.empty();
  for (const Invocation *Call : Sites) {
    IsLocked |= Call->IsUnderLock;
    if (std::optional<Operand> Target = operandAt(Call->Target);
        !IsInClosure && Target && Target->Parameter == Parameter)
      Add(*Call, std::move(*Target));
  }
  if (IsLocked)
    return {};
  if (!Own.Takes[Parameter].has(ParameterType::IsCallable))
    return Found;

  // However it is wrapped on the way, a callable is called once, as itself.
  WorkCall Direct{{Parameter}, {}};
  if (!Found.empty() && Found.front().Target.Steps.empty())
    Direct.Arguments = Found.front().Arguments;
  if (llvm::any_of(Own.Takes, [](const ParameterType &Type) {
        return Type.has(ParameterType::IsInPack);
      }))
    Direct.Arguments.clear();
  for (unsigned Later = Parameter + 1; Later < Own.Takes.size(); ++Later)
    if (Own.Takes[Later].has(ParameterType::IsInPack))
      Direct.Arguments.push_back(Operand{Later});
  if (const size_t Wanted = Own.Takes[Parameter].Arity;
      Direct.Arguments.size() < Wanted)
    Direct.Arguments.insert(Direct.Arguments.begin(),
                            Wanted - Direct.Arguments.size(), std::nullopt);
  return {Direct};
}

bool Signature::suppliesArguments(const WorkCall &Call) const {
  return llvm::is_contained(Call.Arguments, std::nullopt);
}

llvm::SmallVector<unsigned, 4> Signature::numbers() const {
  llvm::SmallVector<unsigned, 4> Found;
  for (const auto [Index, Each] : llvm::enumerate(Parameters))
    if (Each->has(IsInteger) && !Own.Takes[Index].has(ParameterType::IsInPack))
      Found.push_back(Index);
  return Found;
}

bool Signature::hasExtent(const PoolEntry &Entry) const {
  const WorkCall &Call = Entry.Calls.front();
  for (unsigned Index = 0; Index < Parameters.size(); ++Index)
    if (Index != Call.Target.Parameter && Entry.Input != Index + 1 &&
        !llvm::is_contained(Call.Arguments, Operand{Index}))
      return true;
  return false;
}

/// A wrong last bound could leave no iterations, so it needs good evidence. A
/// wrong first one only shifts them.
void Signature::placeBounds(PoolEntry &Entry) const {
  const auto Numbers = numbers();
  const unsigned Body = Entry.Calls.front().Target.Parameter;
  const auto IsPair = [&](unsigned Index) {
    return llvm::is_contained(Numbers, Index + 1);
  };
  for (const unsigned Index : Numbers)
    if (IsPair(Index) && Index < 31 && Does.Subtracts >> (Index + 1) & 1) {
      Entry.First = Index;
      Entry.Last = Index + 1;
      return;
    }
  if (Numbers.size() == 1 && !Does.has(StartsThreads))
    Entry.Last = Numbers.front();
  else if (Numbers.size() > 1 && IsPair(Numbers[0]) && Numbers[1] < Body)
    Entry.First = Numbers.front();
  else if (Numbers.size() > 1 && Does.has(StartsThreads) && Numbers[0] < Body)
    Entry.Threads = Numbers.front();
}

} // namespace forkjoin::pools
