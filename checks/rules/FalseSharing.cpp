// Workers write adjacent slots in a hot loop.

#include "rules/Rules.h"
#include <map>

namespace forkjoin {

/// A thread that a loop starts is a worker, numbered by that loop.
static bool numbersWorker(TermRef Atom, const Task &Owner) {
  const bool HasOnePerWorker = Owner.copies().Extents.size() == 1 &&
                               Owner.copies().Extents[0] &&
                               isWorkerCount(Owner.copies().Extents[0]);
  return isWorker(Atom) ||
         (HasOnePerWorker && Atom == Owner.copies().Counters[0]) ||
         (Owner.ownsThread() &&
          llvm::any_of(Owner.CarriedBy, [&](const Scope *Loop) {
            return Loop->Counter == Atom;
          }));
}

/// The distance in bytes between the slots of neighbouring workers; 0 if the
/// address is no such slot.
static int64_t slotSpacing(TermRef Address, const Task &Owner) {
  const AccessPath Path(Address);
  for (const AccessPath::Step &Step : llvm::reverse(Path.Steps)) {
    if (Step.Is == AccessPath::Step::Field && Step.Name != member::Elements)
      continue;
    const Atoms Parts = Step.At ? atomsOf(Step.At) : Atoms();
    if (Parts.size() != 1 || !numbersWorker(Parts[0], Owner))
      return 0;
    return fold(TermKind::Product, factorOf(Step.At, Parts[0]),
                Step.ElementBytes)
        .value_or(0);
  }
  return 0;
}

static bool isHot(const Trace &Run, const Event &Write, const Task &Owner) {
  constexpr int64_t FewIterations = 64;
  if (Write.Index + 1 < Run.Events.size() &&
      Run.Events[Write.Index + 1].is(EventKind::Jump) &&
      Run.Events[Write.Index + 1].In == Write.In &&
      Write.In->Kind == ScopeKind::Guard && !Write.has(Updates))
    return false;
  // A running maximum is seldom written.
  if (const Scope *Test = Write.In->InCondition;
      Test && !Test->Counter && !Write.has(Updates | Mutates))
    if (const TermRef Margin = marginOf(Run.Make, Test->Condition);
        Margin && factorOf(Margin, Write.Value) != 0)
      return false;
  for (const Scope *Test = Write.In->InCondition;
       Test && Test->Start > Owner.Body->Start; Test = Test->outerCondition())
    if (samplingPeriodOf(Test->Condition, Test->Holds) >= FewIterations)
      return false;
  const auto IsLong = [&](const Scope &Loop) {
    return tripCountOf(Run, Loop).value_or(FewIterations) >= FewIterations;
  };
  // A wait or a long loop in each round costs more than a contended line.
  const auto IsQuick = [&](const Scope &Round) {
    return llvm::none_of(Run.eventsIn(Round), [&](const Event &Step) {
      return Step.is(EventKind::Join) || Step.is(EventKind::Block) ||
             (Step.is(EventKind::Loop) && Step.In != &Round &&
              IsLong(*Step.In));
    });
  };
  for (const Scope *Loop = Write.In->InLoop;
       Loop && Loop->Start > Owner.Body->Start; Loop = Loop->outerLoop())
    if (IsLong(*Loop))
      return IsQuick(*Loop);
  return Owner.isLoop() && !Owner.copies().ChunkSize &&
         Write.Subject->has(FromWorker) && IsQuick(*Owner.Body);
}

void checkFalseSharing(const Trace &Run, Reporter &Out) {
  std::map<std::pair<const Task *, TermRef>, Draft> Reported;
  for (const Event &Write : Run.Events) {
    const Task *const Owner = Write.task();
    const bool Writes = Write.is(EventKind::Write) ||
                        (Write.is(EventKind::Atomic) && Write.has(Updates));
    if (!Writes || !Write.Subject || !Owner || Owner->IsSerial ||
        AccessPath(Write.Subject).Root->variesSince(Owner->PrivateFrom))
      continue;
    const int64_t Spacing = slotSpacing(Write.Subject, *Owner);
    if (Spacing <= 0 || Spacing >= Out.Values.CacheLineSize ||
        !isHot(Run, Write, *Owner))
      continue;
    const std::pair Key(Owner, Write.Subject);
    if (auto Earlier = Reported.find(Key); Earlier != Reported.end()) {
      Earlier->second.note(Write.Where, "the slot is written here too");
      continue;
    }
    Draft Found =
        Out.report(Write, "workers write slots of " + objectAt(Write.Subject) +
                              " that are " + llvm::Twine(Spacing) +
                              (Spacing == 1 ? " byte" : " bytes") +
                              " apart, so they fight over one cache line; "
                              "accumulate in a local, or align the slots to " +
                              llvm::Twine(Out.Values.CacheLineSize) + " bytes");
    Found.fork(*Owner).calls(ownCodeOf(Run, *Owner, *Write.In), Write.In);
    Reported.emplace(Key, Found);
  }
}

} // namespace forkjoin
