// A reduction's result depends on how the input is split.

#include "rules/Rules.h"
#include "trace/Recursion.h"

namespace forkjoin {
namespace {

/// A combiner as a function of two numbers.
struct Combiner {
  TermRef Result, Left, Right, Identity;

  std::optional<int64_t> operator()(std::optional<int64_t> First,
                                    std::optional<int64_t> Second) const {
    return valueOf(Result, First, Second);
  }

  std::optional<int64_t> valueOf(TermRef Formula, std::optional<int64_t> First,
                                 std::optional<int64_t> Second) const {
    return evaluate(Formula, [&](TermRef Atom) -> std::optional<int64_t> {
      if (Atom == Left || Atom == Right)
        return Atom == Left ? First : Second;
      // Scaling by any factor but one groups as badly as by a fraction.
      if (Atom->is(TermKind::Symbol) && Atom->Name == pure::Fraction)
        return 3;
      if (!Atom->is(TermKind::Opaque) || Atom->Name != pure::FloatingQuotient)
        return std::nullopt;
      const auto Top = valueOf(Atom->operand(0), First, Second);
      const auto Bottom = valueOf(Atom->operand(1), First, Second);
      if (!Top || !Bottom || *Bottom == 0 ||
          *Top % std::max<int64_t>(*Bottom, 1))
        return std::nullopt;
      return fold(TermKind::Quotient, *Top, *Bottom);
    });
  }
};

/// Each member of a structure may be combined by itself.
llvm::SmallVector<Combiner, 2> combinersOf(Terms &Make, const Reduction &Of) {
  if (!Of.Result->is(TermKind::Object))
    return {{Of.Result, Of.Left, Of.Right, Of.Identity}};
  llvm::SmallVector<Combiner, 2> Members;
  for (const TermRef Part : Of.Result->Operands)
    if (Part->is(TermKind::Init))
      Members.push_back(
          {Part->operand(0), Make.member(Of.Left, Part->Name),
           Make.member(Of.Right, Part->Name),
           Of.Identity ? Make.member(Of.Identity, Part->Name) : nullptr});
  return Members;
}

std::string groupingFault(const Combiner &Combine) {
  // Halving and dividing are exact on the first triple.
  constexpr std::array<int64_t, 3> Triples[] = {{64, 16, 4}, {1, 1024, 4096}};
  if (llvm::none_of(Triples, [&](const auto &Given) {
        const auto [A, B, C] = Given;
        const auto LeftFirst = Combine(Combine(A, B), C);
        const auto RightFirst = Combine(A, Combine(B, C));
        return LeftFirst && RightFirst && *LeftFirst != *RightFirst;
      }))
    return {};
  const TermRef Result = Combine.Result;
  const bool Subtracts =
      factorOf(Result, Combine.Left) < 0 || factorOf(Result, Combine.Right) < 0;
  return std::string("this combiner is not associative, so the result depends "
                     "on how the input is split; ") +
         (Subtracts
              ? "add the partial results, and subtract once at the end"
              : "combine with a sum or a product, and do the rest once at "
                "the end");
}

bool isWrongIdentity(const Combiner &Combine) {
  if (!Combine.Identity || !Combine.Identity->is(TermKind::Constant) ||
      Combine.Result->is(TermKind::Constant))
    return false;
  const int64_t Start = Combine.Identity->Value;
  if (const auto Twice = Combine(Start, Start); Twice && *Twice != Start)
    return true;
  return (Start == 0 || Start == 1) &&
         llvm::all_of(std::array<int64_t, 3>{0, 1, 1000}, [&](int64_t Value) {
           return Combine(Start, Value) == Start;
         });
}

/// A recursion over a range that returns the difference or the mean of its
/// halves' results.
void checkReturnedCombination(const Trace &Run, const Recursion &Split,
                              Reporter &Out) {
  if (Split.Children.size() != 2 || !leafOf(Run, *Split.Parent).First)
    return;
  const auto PairsResults = [&](TermRef Sum, int64_t Sign) {
    return Sum->is(TermKind::Sum) && Sum->Operands.size() == 2 &&
           Sum->Value == 0 && std::abs(Sum->Factors[0]) == 1 &&
           Sum->Factors[0] == Sign * Sum->Factors[1] &&
           llvm::all_of(Sum->Operands, [&](TermRef Part) {
             return Part->variesSince(Split.Fork->Body->Start);
           });
  };
  for (const Event &Return : Run.eventsIn(*Split.Parent)) {
    const TermRef Value = Return.Value;
    if (!Return.is(EventKind::Jump) || !Value ||
        Return.In->InCall != Split.Parent ||
        Return.Index < Split.Children.back()->EndEvent)
      continue;
    const bool Halves = (Value->is(TermKind::Quotient) ||
                         Value->Name == pure::FloatingQuotient) &&
                        Value->operand(1)->isConstant(2) &&
                        PairsResults(Value->operand(0), 1);
    const bool Scales = Value->is(TermKind::Product) &&
                        llvm::any_of(Value->Operands,
                                     [](TermRef Part) {
                                       return Part->Name == pure::Fraction;
                                     }) &&
                        llvm::any_of(Value->Operands, [&](TermRef Part) {
                          return PairsResults(Part, 1);
                        });
    if (Halves || Scales || PairsResults(Value, -1))
      Out.report(Return,
                 llvm::Twine("the ") +
                     (Halves || Scales ? "mean" : "difference") +
                     " of the two halves' results depends on how the input is "
                     "split; return sums, and do the rest once at the end")
          .fork(*Split.Fork);
  }
}

/// A loop multiplies into a copy that its reduction clause adds, or the like.
void checkPartialUpdates(const Trace &Run, const Task &Loop, Reporter &Out) {
  for (const auto &[Copy, Combines] : Loop.copies().Partials) {
    for (const Event &Write : Run.eventsIn(Loop)) {
      if (!Write.is(EventKind::Write) || Write.Subject != Copy)
        continue;
      // After a reset, the copy is a temporary of this iteration.
      if (!Write.has(Updates))
        break;
      const bool Adds =
          Write.Applies == Op::Add || Write.Applies == Op::Subtract;
      const bool Scales =
          Write.Applies == Op::Multiply || Write.Applies == Op::Divide;
      if (Combines == Op::Add ? Scales : Adds && Combines != Op::Unknown) {
        Out.report(Write,
                   objectAt(Copy) +
                       " is updated with another operator than its 'reduction' "
                       "clause names, so the result depends on how the input "
                       "is split; use one operator for both")
            .fork(Loop);
        break;
      }
    }
  }
}

} // namespace

void checkNonAssociativeCombine(const Trace &Run, Reporter &Out) {
  for (const Recursion &Split : findRecursions(Run))
    checkReturnedCombination(Run, Split, Out);
  for (const Task *Loop : Run.Tasks) {
    if (Loop->isLoop())
      checkPartialUpdates(Run, *Loop, Out);
    if (const Place Drop = Loop->copies().DropsPartialAt)
      Out.report(Site(Drop, Loop->From),
                 "this body drops the result of the chunks that it was given "
                 "before, so the total depends on how the input is split; add "
                 "to that result instead")
          .note(Loop->Where, "one body is reused for several chunks here");
    if (!Loop->copies().Reduces)
      continue;
    const Reduction &Of = *Loop->copies().Reduces;
    const Site AtCombiner(Of.Where ? Of.Where : Loop->Where, Loop->From);
    const Site AtIdentity(Of.IdentityWhere ? Of.IdentityWhere : Loop->Where,
                          Loop->From);
    const auto Report = [&](Site At, const llvm::Twine &Message) {
      Out.report(At, Message)
          .note(Loop->Where, "partial results are combined here")
          .note(Of.Defined, "the combiner is defined here");
    };
    const auto Members = combinersOf(Run.Make, Of);
    std::string Fault;
    for (const Combiner &Combine : Members)
      if (Fault.empty())
        Fault = groupingFault(Combine);
    if (!Fault.empty())
      Report(AtCombiner, Fault);
    else if (Of.IdentityIsNarrow)
      Report(AtIdentity,
             "this initial value's type is narrower than the values "
             "that are combined, so every partial result is cut "
             "down to it; give it their type");
    else if (!Loop->Means.has(IdentityUsedOnce) &&
             llvm::any_of(Members, isWrongIdentity))
      Report(AtIdentity,
             Loop->IsDirective
                 ? "every thread starts this reduction from a value that is no "
                   "identity of its combiner; give the identity in an "
                   "'initializer' clause"
                 : "this value is no identity of the combiner, yet every "
                   "piece starts from it; use the identity, and apply this "
                   "value once at the end");
    else if (Out.isStrict() && Of.IsFloating && Of.Result->is(TermKind::Sum) &&
             !Loop->Means.has(Deterministic))
      Report(AtCombiner,
             "floating-point sums are grouped differently from run "
             "to run, and so round differently; use a deterministic "
             "reduction if results must repeat");
  }
}

} // namespace forkjoin
