#include "trace/TracePrinter.h"
#include "symbolic/TermPrinter.h"

namespace forkjoin {

static void printAction(const Action &Step, const Protection &Under,
                        const Program &Linked, llvm::raw_ostream &Out) {
  static constexpr const char *Kinds[] = {
      "read",        "write", "atomic", "lock",    "signal",    "block",
      "spin",        "log",   "call",   "unknown", "recursion", "loop",
      "fork",        "join",  "jump",   "throw",   "exit",      "make-pool",
      "set-up-lock", "die",   "abandon"};
  static_assert(std::size(Kinds) == size_t(EventKind::Abandon) + 1);
  Out << Linked.locate(Step.Where).Line << ": " << Kinds[size_t(Step.Kind)];
  if (!Step.Name.empty())
    Out << " '" << Step.Name << "'";
  if (Step.Subject)
    Out << ' ' << *Step.Subject;
  if (Step.Value)
    Out << " = " << *Step.Value;
  if (Step.IsIndivisible)
    Out << " atomically";
  if (Step.has(Blurred))
    Out << " blurred";
  for (const HeldLock &Lock : Under.Locks) {
    Out << (Lock.mayBeHeld() ? " holding " : " without ") << *Lock.Address;
    if (Lock.If)
      Out << " if " << *Lock.If;
  }
  for (const Passage &Gate : Under.Passed)
    Out << (Gate.Is == Passage::Tested ? " having tested " : " having awaited ")
        << *Gate.Object;
}

static void printCondition(const Region &Test, llvm::raw_ostream &Out) {
  if (Test.Condition && !Test.Condition->is(TermKind::Constant))
    Out << (Test.Holds ? " when " : " unless ") << *Test.Condition;
}

static void printGap(const Gap &Stop, const Program &Linked,
                     llvm::raw_ostream &Out) {
  Out << "  " << Linked.locate(Stop.Where).Line << ": gap: " << Stop.reason()
      << '\n';
}

void print(const Trace &Run, llvm::raw_ostream &Out) {
  for (const Event &Step : Run.Events) {
    unsigned Depth = 1;
    for (const Task *Outer = Step.task(); Outer; Outer = Outer->Parent)
      ++Depth;
    printAction(Step, Step.State, Run.Linked, Out.indent(2 * Depth));
    if (Step.is(EventKind::Call))
      Out << " '" << Step.In->Name << "'";
    if (Step.In->InCondition)
      printCondition(*Step.In->InCondition, Out);
    if (!Step.State.Pending.empty())
      Out << " beside " << Step.State.Pending.size();
    Out << (Step.In->isInside(ScopeKind::Summary) ? " (summarised)\n" : "\n");
  }
  for (const Gap &Stop : Run.Gaps)
    printGap(Stop, Run.Linked, Out);
}

void print(const Summary &Shown, const Program &Linked,
           llvm::raw_ostream &Out) {
  for (const Summary::Effect &Step : Shown.Effects) {
    printAction(Step, Shown.Protections[Step.Under], Linked, Out.indent(2));
    for (uint32_t At = Step.In; At != NoId; At = Shown.Contexts[At].Parent)
      printCondition(Shown.Contexts[At], Out);
    Out << '\n';
  }
  for (const auto &[Address, Value] : Shown.Stores)
    Out << "  leaves " << *Address << " = " << *Value << '\n';
  if (Shown.Returns)
    Out << "  returns " << *Shown.Result << '\n';
  for (const Gap &Stop : Shown.Gaps)
    printGap(Stop, Linked, Out);
}

} // namespace forkjoin
