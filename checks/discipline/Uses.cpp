#include "discipline/Uses.h"
#include "discipline/Course.h"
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
  UseFinder(const Trace &Run, const Protection &AtEnd, const CallGraph &Graph,
            FunctionUses &Out)
      : Run(Run), Graph(Graph), Out(Out), Whole(Run, AtEnd, Graph) {}

  void find();

private:
  void survey();
  uint32_t indexOf(const Datum &Named);
  const Scope *helperAround(const Scope *Inner) const;
  void describe(const Event &Step, bool Writes, Circumstances &Around);
  void noteUse(const Event &Step, TermRef Address, bool Writes, bool Updates);
  void noteCall(const Event &Step, FunctionId Callee, TermRef This,
                llvm::ArrayRef<TermRef> Given);

  const Trace &Run;
  const CallGraph &Graph;
  FunctionUses &Out;
  const Course Whole;
  std::map<Datum, uint32_t> Indices;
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

bool isPickedAtRunTime(TermRef Lock) {
  const TermRef Whole = withoutFields(Lock);
  return Whole->is(TermKind::Element) &&
         !Whole->operand(1)->is(TermKind::Constant);
}

void UseFinder::survey() {
  for (const Event &Step : Run.Events) {
    const llvm::StringRef Callee =
        Step.is(EventKind::Call) ? Step.In->Name : Step.Name;
    Out.ExpectsLock |=
        (Step.is(EventKind::Lock) && Step.has(Implicit)) ||
        ((Step.is(EventKind::Call) || Step.is(EventKind::UnknownCall)) &&
         guess::assertsLockIsHeld(Callee) && !Whole.comesAfterLock(Step)) ||
        llvm::any_of(Step.State.Locks, [](const HeldLock &One) {
          return !One.mayBeHeld() && !One.IsGuessed;
        });
    Out.Sleeps |=
        Step.is(EventKind::Block) && Step.Waits == WaitKind::Condition;
    const bool IsHandle =
        Step.is(EventKind::Join) || Step.is(EventKind::Fork) ||
        (Step.is(EventKind::Write) && Step.Value->is(TermKind::Handle));
    const bool IsLock = Step.is(EventKind::Lock) && !Step.has(Implicit);
    if (!Step.Subject || !(IsHandle || IsLock))
      continue;
    for (const Naming &Each : namingsOf(Step.Subject)) {
      const uint32_t Index = indexOf(Each.Is);
      (IsLock ? Out.Locks : Out.Handles).push_back(Index);
      if (IsLock && isPickedAtRunTime(Step.Subject))
        Out.Stripes.push_back(Index);
    }
  }
}

/// The lock is that of another argument of the same class.
bool belongsToTwin(llvm::ArrayRef<Naming> OfLock, const Event &Write) {
  const auto IsGiven = [](TermRef Base) {
    return Base->is(TermKind::Symbol) && Base->has(FromCaller);
  };
  return Write.is(EventKind::Write) &&
         llvm::any_of(namingsOf(Write.Subject), [&](const Naming &Used) {
           return llvm::any_of(OfLock, [&](const Naming &Lock) {
             return Lock.Is.Class == Used.Is.Class && Lock.Base != Used.Base &&
                    IsGiven(Lock.Base) && IsGiven(Used.Base);
           });
         });
}

void UseFinder::describe(const Event &Step, bool Writes,
                         Circumstances &Around) {
  const Scope *const Helper = helperAround(Step.In);
  Around.Where = Helper ? Helper->Where : Step.Where;
  Tick From = 0;
  for (const Task *Inner = Step.task(); Inner && From == 0;
       Inner = Inner->Parent) {
    Around.IsInTask = true;
    // Whoever runs its graph, some other time, may hold the lock.
    if (!Inner->runs()) {
      Around.IsExempt = true;
      return;
    }
    Around.IsInLastingThread |=
        Inner->ownsThread() || (isThread(*Inner) && !Inner->Held.Joined);
    if (isThread(*Inner) && !Inner->Held.JoinsUnderLock)
      From = Inner->Body->Start;
  }
  Around.IsInThread = From != 0;
  // A reader's lock keeps a table in place, and a stripe guards the element.
  const bool HasWritersLock =
      llvm::any_of(Step.State.Locks, [&](const HeldLock &Lock) {
        return Lock.How == HeldLock::Exclusive && Lock.Taken >= From &&
               Lock.Address->is(TermKind::Element) && Step.Subject &&
               Step.Subject != containerOf(Step.Subject);
      });
  for (const HeldLock &Lock : Step.State.Locks) {
    // A guess that nothing bears out may only silence.
    const bool IsHearsay =
        Lock.IsWon || (Lock.IsGuessed && !Whole.letsGoOf(Lock));
    Around.IsExempt |= IsHearsay && Lock.mayBeHeld();
    const Scope *const Once = Step.In->InOneThread;
    if ((IsHearsay && Lock.mayBeHeld()) || Lock.Taken < From ||
        (Once && Once->Receiver == Lock.Address) ||
        (Writes && Lock.How == HeldLock::Shared && !HasWritersLock))
      continue;
    const auto Names = namingsOf(Lock.Address);
    const bool IsOnlyTried = Lock.If && Lock.If->is(TermKind::Symbol) &&
                             Lock.If->has(FromOutcome) && !Lock.IsGuessed &&
                             Step.In->InCondition == nullptr;
    if (IsOnlyTried || belongsToTwin(Names, Step))
      continue;
    // A lock that cannot be named may be the right one.
    Around.IsExempt |= Names.empty() && Lock.mayBeHeld();
    for (const Naming &Each : Names)
      (Lock.mayBeHeld() ? Around.Locks : Around.Released)
          .push_back(indexOf(Each.Is));
  }
  if (Step.IsIndivisible && Step.In->isInside(ScopeKind::Atomic))
    Around.Locks.push_back(indexOf(AtomicConstruct));
  Around.IsExempt |=
      Around.Locks.empty() &&
      (Whole.isAlone(Step) || Course::isOrdered(Step) || Whole.hasClaim(Step) ||
       Whole.holdsCallersLock(Step) || Whole.mayHoldUnseenLock(Step) ||
       Step.In->isInside(ScopeKind::Trusted));
}

void UseFinder::noteUse(const Event &Step, TermRef Address, bool Writes,
                        bool Updates) {
  const TermRef Root = AccessPath(Address).Root;
  if (Root->is(TermKind::Variable) && !Root->isGlobal())
    return;
  // A lock that some caller holds while an object is filled in is no evidence.
  if (Whole.isNew(Root) && !Step.State.mayHoldLock())
    return;
  Use Made;
  bool IsTakenOut = false, IsUnshared = false;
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
    IsUnshared |= Whole.isUnshared(Each.Is.IsGlobal ? nullptr : Each.Base);
    IsTakenOut |= Whole.isTakenOut(Each.Base);
    Made.IsOfOtherObject |= Each.Base->is(TermKind::Initial) &&
                            !Whole.isUnshared(Each.Base) &&
                            Step.Applies != Op::Unknown;
    for (const HeldLock &Lock : Step.State.Locks)
      for (const Naming &OfLock : namingsOf(Lock.Address))
        if (OfLock.Base == Each.Base && !Each.Is.IsGlobal)
          Made.Siblings.emplace_back(Made.Names.back(), indexOf(OfLock.Is));
  }
  if (Made.Names.empty())
    return;
  describe(Step, Writes, Made);
  Made.IsExempt |=
      IsUnshared && !Made.IsOfOtherObject && !Whole.isSecondLook(Step);
  // What a call has returned may be new, and nobody else's.
  Made.IsExempt |=
      Made.Locks.empty() && (!Root->has(FromCaller | FromGlobal) ||
                             IsTakenOut || Course::readsAfterWait(Step));
  Made.Writes = Writes;
  Made.IsWhole = Step.isAccess() && Address->Name != member::Size;
  Made.IsBehindPointer =
      llvm::any_of(AccessPath(Address).Steps, [](const AccessPath::Step &Part) {
        return Part.Is == AccessPath::Step::Dereference;
      });
  Made.Updates = Updates;
  Made.Counts = Step.Applies != Op::Unknown;
  Made.IsExempt |= Helper && guess::setsUpOrTearsDown(Helper->Name);
  Made.IsOnDemand = !Step.has(forkjoin::Updates) &&
                    llvm::any_of(Step.State.Passed, [](const Passage &Gate) {
                      return Gate.Is == Passage::Tested;
                    });
  Made.ComesAfterLock = Whole.comesAfterLock(Step);
  Made.IsRepeatedUnderLock = !Writes && Whole.isFirstLook(Step);
  Made.IsFollowed = !Writes && Whole.followsBlindly(Step.Value);
  Made.IsAtomic = Step.is(EventKind::Atomic);
  for (const TermRef Bell :
       Writes ? Whole.bellsRungAfter(Step)
              : llvm::SmallVector<TermRef, 1>{Whole.bellFor(Address)})
    if (Bell)
      for (const Naming &Each : namingsOf(Bell))
        Made.Bells.push_back(indexOf(Each.Is));
  // An atomic needs a lock only so that a sleeper hears of its change.
  if (Made.IsAtomic && Made.Bells.empty())
    return;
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
    Made.IsExempt |= Whole.isUnshared(Object) ||
                     (Root->is(TermKind::Variable) && Root->has(FromHeap) &&
                      Step.State.Pending.empty());
  }
  Made.IsExempt |= Whole.isUnshared(nullptr);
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
    } else if (Step.is(EventKind::Atomic) && !Step.has(Guessed)) {
      noteUse(Step, Step.Subject, Step.has(Updates), /*Updates=*/false);
    } else if (Step.is(EventKind::Call) && Step.In->outerCall()) {
      const Scope *const Helper = helperAround(Step.In);
      if (!Helper)
        Out.Lambdas.push_back(Step.In->Callee);
      else if (Helper == Step.In)
        noteCall(Step, Helper->Callee, Helper->Receiver, Helper->Arguments);
    }
    const Functions Targets = targetsOf(Step, Graph);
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
    if (Found.IsOwnLock && Found.ActsInRoot)
      Out.Decisions.push_back(std::move(Found));
}

} // namespace

FunctionUses usesOf(FunctionId Id, const CallGraph &Graph) {
  Trace Run(Graph.Linked);
  const UsePolicy Policy(Graph);
  Interpreter Runner(Run, Policy);
  Runner.run(Id);
  FunctionUses Found;
  Found.Of = Id;
  UseFinder(Run, Runner.State.Now, Graph, Found).find();
  Found.MakesGuard = Graph.Linked.function(Id).has(IsConstructor) &&
                     Runner.State.Now.mayHoldLock();
  return Found;
}

} // namespace forkjoin
