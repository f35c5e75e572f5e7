#include "discipline/Uses.h"
#include "facts/Limits.h"
#include "model/Guesses.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"
#include <map>

namespace forkjoin {
namespace {

/// Follows only what a reader would see through: accessors, guards and lambdas.
class UsePolicy : public CallPolicy {
public:
  explicit UsePolicy(const CallGraph &Graph) : CallPolicy(Graph, nullptr) {}

  Approach choose(FunctionId Callee, const Machine &) const override {
    const Outline &About = Graph[Callee];
    const bool LeavesLock =
        !(About.Does & MayLock) != !(About.Does & MayUnlock);
    const bool IsPlain = Graph.Linked.function(Callee).has(IsLambda) ||
                         (About.Size <= limit::AccessorSize &&
                          About.Weight <= limit::SetUpSize) ||
                         (LeavesLock && About.Size <= limit::SetUpSize &&
                          About.Weight <= limit::Weight);
    return IsPlain && !About.IsTangled ? Approach::Follow : Approach::Postpone;
  }
  bool postponesGuesses() const override { return true; }
};

class UseFinder {
public:
  UseFinder(const Trace &Run, const CallGraph &Graph, FunctionUses &Out)
      : Run(Run), Graph(Graph), Out(Out) {}

  void find();

private:
  void survey();
  uint32_t indexOf(const Datum &Named);
  const Scope *helperAround(const Scope *Inner) const;
  Functions targetsOf(const Event &Call) const;
  bool isOwnThreads(const Task &Started) const;
  void describe(const Event &Step, bool Writes, Circumstances &Around);
  void noteUse(const Event &Step, TermRef Address, bool Writes, bool Updates);
  void noteCall(const Event &Step, FunctionId Callee, TermRef This,
                llvm::ArrayRef<TermRef> Given);

  const Trace &Run;
  const CallGraph &Graph;
  FunctionUses &Out;
  std::map<Datum, uint32_t> Indices;
  /// The objects whose lock it makes or destroys, or that it frees.
  llvm::SmallDenseSet<TermRef, 2> Unshared;
  /// Events before the one may come before any thread, and after the other.
  uint32_t FirstStart = 0, FirstJoin = NoId, FirstLock = NoId, LastLock = 0;
  /// The last event that reads each address under a lock.
  llvm::DenseMap<TermRef, uint32_t> LastLockedRead;
};

uint32_t UseFinder::indexOf(const Datum &Named) {
  const auto [Known, IsNew] = Indices.try_emplace(Named, Out.Data.size());
  if (IsNew)
    Out.Data.push_back(Named);
  return Known->second;
}

/// The outermost call of another named function; null in the function's own
/// code, of which its lambdas are a part.
const Scope *UseFinder::helperAround(const Scope *Inner) const {
  const Scope *Outermost = nullptr;
  for (const Scope *Call = Inner->InCall; Call->outerCall();
       Call = Call->outerCall())
    if (!Run.Linked.function(Call->Callee).has(IsLambda))
      Outermost = Call;
    else if (Call->Name.starts_with(Run.Linked.nameOf(Out.Of)))
      break;
  return Outermost;
}

Functions UseFinder::targetsOf(const Event &Call) const {
  if (!Call.has(Postponed) || !Call.Value->is(TermKind::Function))
    return {};
  return Call.has(Virtual) ? Run.Linked.overridesOf(functionOf(Call.Value))
                           : Run.Linked.definitionsOf(functionOf(Call.Value));
}

bool UseFinder::isOwnThreads(const Task &Started) const {
  return Started.Kind == TaskKind::Fork && !Started.IsDirective;
}

void UseFinder::survey() {
  for (const Event &Step : Run.Events) {
    const Functions Targets = targetsOf(Step);
    const auto Causes = [&](Deed What) {
      return llvm::any_of(
          Targets, [&](FunctionId Id) { return Graph[Id].causes(What); });
    };
    const bool IsOwn = !Step.task();
    if (IsOwn && FirstStart == 0 &&
        (Step.is(EventKind::Fork) ? isOwnThreads(*Step.Tasks[0])
                                  : Causes(MayStartThread)))
      FirstStart = Step.Index;
    if (IsOwn && (Step.is(EventKind::Join) ? !Step.has(Implicit)
                                           : Causes(MayJoinThread)))
      FirstJoin = std::min(FirstJoin, Step.Index);
    if (Step.is(EventKind::Lock) || Causes(MayLock))
      FirstLock = std::min(FirstLock, Step.Index);
    if (Step.is(EventKind::Lock))
      LastLock = Step.Index;
    if (Step.is(EventKind::Read) && Step.State.mayHoldLock())
      LastLockedRead[Step.Subject] = Step.Index;
    const llvm::StringRef Callee =
        Step.is(EventKind::Call) ? Step.In->Name : Step.Name;
    Out.ExpectsLock |=
        (Step.is(EventKind::Lock) && Step.has(Implicit)) ||
        ((Step.is(EventKind::Call) || Step.is(EventKind::UnknownCall)) &&
         guess::assertsLockIsHeld(Callee) && FirstLock > Step.Index) ||
        llvm::any_of(Step.State.Locks, [](const HeldLock &One) {
          return !One.mayBeHeld() && !One.IsGuessed;
        });
    if (!Step.Subject)
      continue;
    if (Step.is(EventKind::Write) && Step.has(Frees))
      Unshared.insert(Step.Subject);
    const bool IsHandle =
        Step.is(EventKind::Join) || Step.is(EventKind::Fork) ||
        (Step.is(EventKind::Write) && Step.Value->is(TermKind::Handle));
    const bool IsLock = Step.is(EventKind::Lock) && !Step.has(Implicit);
    if (IsHandle || IsLock || Step.is(EventKind::SetUpLock))
      for (const Naming &Each : namingsOf(Step.Subject)) {
        if (Step.is(EventKind::SetUpLock))
          Unshared.insert(Each.Is.IsGlobal ? nullptr : Each.Base);
        else
          (IsLock ? Out.Locks : Out.Handles).push_back(indexOf(Each.Is));
      }
  }
}

void UseFinder::describe(const Event &Step, bool Writes,
                         Circumstances &Around) {
  const Scope *const Helper = helperAround(Step.In);
  Around.Where = Helper ? Helper->Where : Step.Where;
  Tick From = 0;
  for (const Task *Inner = Step.task(); Inner && From == 0;
       Inner = Inner->Parent) {
    Around.IsInTask = true;
    if (isOwnThreads(*Inner) && !Inner->Held.JoinsUnderLock)
      From = Inner->Body->Start;
  }
  Around.IsInThread = From != 0;
  for (const HeldLock &Lock : Step.State.Locks) {
    Around.IsExempt |= Lock.IsWon;
    if (Lock.IsWon || Lock.Taken < From ||
        (Writes && Lock.How == HeldLock::Shared))
      continue;
    const auto Names = namingsOf(Lock.Address);
    // A lock that cannot be named may be the right one.
    Around.IsExempt |= Names.empty() && Lock.mayBeHeld();
    for (const Naming &Each : Names)
      (Lock.mayBeHeld() ? Around.Locks : Around.Released)
          .push_back(indexOf(Each.Is));
  }
  if (Step.IsIndivisible && Step.In->isInside(ScopeKind::Atomic))
    Around.Locks.push_back(indexOf(AtomicConstruct));
  const bool IsOrdered =
      llvm::any_of(Step.State.Passed, [](const Passage &Gate) {
        return Gate.Is == Passage::Once || Gate.Is == Passage::Barrier ||
               (Gate.Seen ? Gate.Is == Passage::Tested && Gate.Holds &&
                                Gate.Seen->has(FromAtomicLoad)
                          : Gate.Is == Passage::Waited &&
                                Gate.Object->is(TermKind::Symbol));
      });
  const bool IsAlone =
      !Step.task() && (Step.Index < FirstStart || Step.Index > FirstJoin);
  Around.IsExempt |=
      Around.Locks.empty() &&
      (IsAlone || IsOrdered || Step.In->isInside(ScopeKind::Once) ||
       Step.In->isInside(ScopeKind::Trusted));
}

void UseFinder::noteUse(const Event &Step, TermRef Address, bool Writes,
                        bool Updates) {
  const TermRef Root = AccessPath(Address).Root;
  if (Root->is(TermKind::Variable) && !Root->isGlobal())
    return;
  Use Made;
  const Scope *const Helper = helperAround(Step.In);
  for (const Naming &Each : namingsOf(Address)) {
    // A helper that is given the object answers for its members itself.
    const auto IsHanded = [&](TermRef Given) {
      return Given && mentions(Given, Each.Member);
    };
    if (Helper && !IsHanded(Helper->Receiver) &&
        llvm::none_of(Helper->Arguments, IsHanded))
      continue;
    Made.Names.push_back(indexOf(Each.Is));
    Made.IsExempt |= Unshared.contains(Each.Is.IsGlobal ? nullptr : Each.Base);
    for (const HeldLock &Lock : Step.State.Locks)
      for (const Naming &OfLock : namingsOf(Lock.Address))
        if (OfLock.Base == Each.Base && !Each.Is.IsGlobal)
          Made.Siblings.emplace_back(Made.Names.back(), indexOf(OfLock.Is));
  }
  if (Made.Names.empty())
    return;
  describe(Step, Writes, Made);
  // What a call has returned may be new, and nobody else's.
  Made.IsExempt |= Made.Locks.empty() && !Root->has(FromCaller | FromGlobal);
  Made.Writes = Writes;
  Made.Updates = Updates;
  Made.IsOnDemand = !Step.has(forkjoin::Updates) &&
                    llvm::any_of(Step.State.Passed, [](const Passage &Gate) {
                      return Gate.Is == Passage::Tested;
                    });
  // It has waited for its turn, and lets go of the lock only for a while.
  Made.IsExempt |=
      !Writes && Made.Locks.empty() && Step.Index < LastLock &&
      llvm::any_of(
          Step.State.Passed,
          [](const Passage &Gate) { return Gate.Is == Passage::Waited; });
  Made.ComesAfterLock = Step.Index > FirstLock;
  Made.IsRepeatedUnderLock = !Writes &&
                             LastLockedRead.lookup(Address) > Step.Index &&
                             FirstLock > Step.Index;
  Out.Uses.push_back(std::move(Made));
}

void UseFinder::noteCall(const Event &Step, FunctionId Callee, TermRef This,
                         llvm::ArrayRef<TermRef> Given) {
  CallUse Made;
  Made.Callee = Callee;
  describe(Step, /*Writes=*/false, Made);
  Made.Where = Step.Where;
  const TermRef Object = This && !This->is(TermKind::Constant) ? This
                         : Given.empty()                       ? nullptr
                                                               : Given.front();
  if (Object && !Made.IsInTask && !Object->isArithmetic()) {
    const TermRef Root = AccessPath(withoutLength(Object)).Root;
    Made.IsPrivate = Root->isLocal() && Run.Tasks.empty();
    Made.IsExempt |= Unshared.contains(Object) ||
                     (Root->is(TermKind::Variable) && Root->has(FromHeap) &&
                      Step.State.Pending.empty());
  }
  Made.IsExempt |= Unshared.contains(nullptr);
  Out.Calls.push_back(std::move(Made));
}

void UseFinder::find() {
  survey();
  for (const Event &Step : Run.Events) {
    if (Step.In->isInside(ScopeKind::Elsewhere))
      continue;
    if (Step.isAccess() && !Step.has(Guessed | Frees | Steps)) {
      noteUse(Step, Step.Subject, Step.is(EventKind::Write),
              Step.has(Updates | Mutates));
    } else if (Step.is(EventKind::Call) && Step.In->outerCall()) {
      const Scope *const Helper = helperAround(Step.In);
      if (!Helper)
        Out.Lambdas.push_back(Step.In->Callee);
      else if (Helper == Step.In)
        noteCall(Step, Helper->Callee, Helper->Receiver, Helper->Arguments);
    }
    const Functions Targets = targetsOf(Step);
    if (helperAround(Step.In))
      continue;
    for (const FunctionId Callee : Targets)
      noteCall(Step, Callee, Step.Subject, Step.Arguments);
    // A member whose class takes no lock is used by whoever calls its methods.
    if (Targets.size() == 1 && Step.Subject &&
        !Graph[Targets[0]].causes(MayLock) &&
        (Graph[Targets[0]].Does & WritesReceiver))
      noteUse(Step, Step.Subject, /*Writes=*/true, /*Updates=*/true);
  }
  for (SplitDecision &Found : findSplitDecisions(Run))
    if (Found.IsOwnLock && Found.IsInOneFunction)
      Out.Decisions.push_back(std::move(Found));
}

} // namespace

FunctionUses usesOf(FunctionId Id, const CallGraph &Graph) {
  Trace Run(Graph.Linked);
  const UsePolicy Policy(Graph);
  Interpreter(Run, Policy).run(Id);
  FunctionUses Found;
  Found.Of = Id;
  UseFinder(Run, Graph, Found).find();
  return Found;
}

} // namespace forkjoin
