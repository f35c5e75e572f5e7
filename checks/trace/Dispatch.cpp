#include "trace/Dispatch.h"
#include "facts/Limits.h"
#include "trace/Interpreter.h"

namespace forkjoin {

/// The class that \p Object was made as, or has been taken for; empty if none.
llvm::StringRef Dispatch::classOf(TermRef Object) {
  const TermRef Type = Mem.load(Make.field(Object, member::Type));
  if (Type->is(TermKind::Symbol) && Type->Name != member::Type &&
      !Type->Name.empty())
    return Type->Name;
  if (!Here->isInside(ScopeKind::Guess))
    return {};
  for (const Scope *Call = Here->InCall; Call; Call = Call->outerCall()) {
    const Scope *Around = Call->Parent;
    if (Around && Around->Kind == ScopeKind::Summary)
      Around = Around->Parent;
    if (Around && Around->Receiver == Object &&
        (Around->Kind == ScopeKind::Guess ||
         Around->Kind == ScopeKind::SecondGuess))
      return Linked.classOf(Around->Callee);
  }
  return {};
}

FunctionId Dispatch::overrideIn(llvm::StringRef Class,
                                llvm::ArrayRef<FunctionId> Overrides) const {
  if (Class.empty())
    return {};
  for (const llvm::StringRef Nearest : llvm::concat<const llvm::StringRef>(
           llvm::ArrayRef(Class), Linked.basesOf(Class)))
    for (const FunctionId One : Overrides)
      if (Linked.classOf(One) == Nearest)
        return One;
  return {};
}

TermRef Dispatch::callAny(FunctionId Callee, bool IsVirtual, TermRef This,
                          ArgumentSource Source, Place Where) {
  const Functions Bodies =
      IsVirtual ? Linked.overridesOf(Callee) : Linked.definitionsOf(Callee);
  const Function &Declared = Linked.function(Callee);
  if (Bodies.empty())
    return !IsVirtual &&
                   (Declared.has(IsThreadSafe) || Declared.has(IsNonblocking))
               ? Run.Call.callTrusted(Callee, This, Where)
               : nullptr;
  if (!IsVirtual && Bodies.size() == 1)
    return Run.Call.call(Bodies[0], This, Source, Where);
  for (const FunctionId One : Bodies)
    Out.Reached[One.key()] |= WasOffered;
  if (const FunctionId Exact =
          IsVirtual ? overrideIn(classOf(This), Bodies) : FunctionId()) {
    State.noteAnswer(Where);
    return Run.Call.call(Exact, This, Source, Where);
  }
  if (Bodies.size() > 1 && Run.Policy.postponesGuesses()) {
    Run.Call
        .postpone(Make.function(Callee), This,
                  Source(Linked.parametersOf(Bodies[0])), Where)
        .Flags |= IsVirtual ? Virtual : 0;
    return nullptr;
  }
  const TermRef Method = Make.function(Callee);
  return guess(Bodies,
               IsVirtual ? Make.make(TermKind::Bound, {Method, This}) : Method,
               This, Source, Where);
}

TermRef Dispatch::guess(llvm::ArrayRef<FunctionId> Bodies, TermRef Selector,
                        TermRef This, ArgumentSource Source, Place Where) {
  const Flow Before = Now;
  const Scope *const Around = Here;
  TermRef Result = nullptr;
  if (Bodies.size() == 1) {
    Result = Run.Call.call(Bodies[0], This, Source, Where);
  } else if (State.hasRetracedEnough() || State.hasGuessedEnough()) {
    State.noteGap({Gap::TooManySteps, Where});
  } else {
    // Outside tasks, each is traced by itself unless it is handed code to run.
    Functions Ways;
    llvm::copy_if(Bodies, std::back_inserter(Ways), [&](FunctionId One) {
      return State.isConcurrent() || (Run.Policy.Graph[One].causes(MayFork) &&
                                      Linked.function(One).has(TakesCallable));
    });
    const bool IsSecond = Here->isInside(ScopeKind::Guess);
    if (Ways.empty() ||
        (IsSecond && Run.Call.isGuessedAgain(
                         Ways[0], This, Source(Linked.parametersOf(Ways[0])))))
      return nullptr;
    Run.Branch.anyOf(Ways.size(), [&](size_t Index) {
      const bool IsOneOfMany =
          Ways.size() > limit::FollowedTargets && State.isConcurrent();
      if (IsOneOfMany)
        State.open(ScopeKind::OneOfMany, Where);
      // Two runs that call through one object take the same way.
      Scope &Way = State.open(
          IsSecond ? ScopeKind::SecondGuess : ScopeKind::Guess, Where);
      Way.Condition = Make.make(TermKind::Opaque, Selector, member::Type,
                                Ways[Index].key());
      Way.Callee = Ways[Index];
      Way.Receiver = This;
      if (IsOneOfMany)
        State.open(ScopeKind::Summary, Where);
      Run.Call.call(Ways[Index], This, Source, Where);
    });
  }
  Here = Around;
  // An override that is out of sight need not throw, or return that constant.
  if (!Now.Live && Out.Complete) {
    if (Out.Events.back().is(EventKind::Throw))
      Out.Events.back().Kind = EventKind::UnknownCall;
    Now = Before;
  }
  return Result && !Result->is(TermKind::Constant) ? Result : Make.symbol();
}

} // namespace forkjoin
