// The pieces of a range overlap, leave a gap or fail to shrink.
//
// The sequential loop of an activation says which elements it stands for. The
// parent's and the children's are compared at the smallest sizes that split.

#include "rules/Rules.h"
#include "trace/Recursion.h"
#include "llvm/Support/FormatVariadic.h"

namespace forkjoin {
namespace {

struct Fault {
  std::string Message;
  const Scope *Child = nullptr;
};

class SplitTrial {
public:
  SplitTrial(const Trace &Run, const Recursion &Split)
      : Run(Run), Split(Split), Whole(leafOf(Run, *Split.Parent)),
        Tests(conditionsBetween(*Split.Parent, *Split.Fork->From)) {}

  Fault find();
  Place leaf() const { return Whole.Where; }

private:
  std::optional<int64_t> valueOf(TermRef Formula) const;
  bool areEqual(TermRef Left, TermRef Right) const;
  bool splits(const Scope &Child) const;
  bool parentHandles(int64_t Index) const;
  Fault failsToShrink() const;
  Fault failsToCover(llvm::ArrayRef<Interval> Pieces) const;

  const Trace &Run;
  const Recursion &Split;
  Interval Whole;
  llvm::SmallVector<const Scope *, 4> Tests;
  /// The atom that grows with the range, and its value in this trial.
  TermRef Measure = nullptr, Driver = nullptr;
  int64_t Size = 0;
  /// Where the range starts, if it is given by two ends.
  int64_t Origin = 0;
};

std::optional<int64_t> SplitTrial::valueOf(TermRef Formula) const {
  constexpr int64_t RunTimeThreshold = 4;
  return evaluate(
      Run.Make.add(Formula, Run.Make.constant(0)),
      [&](TermRef Atom) -> std::optional<int64_t> {
        if (Atom == Driver || factorOf(Measure, Atom) == -1)
          return Origin + (Atom == Driver ? Size : 0);
        if (Atom->variesSince(Split.Parent->Start))
          return std::nullopt;
        const bool IsStart = mentions(Measure, Atom) || Atom->isAddress() ||
                             (Whole.First && mentions(Whole.First, Atom));
        if (IsStart)
          return 0;
        const bool IsLimit = llvm::any_of(Tests, [&](const Scope *Test) {
          return mentions(Test->Condition, Atom);
        });
        return IsLimit ? std::optional(RunTimeThreshold) : std::nullopt;
      });
}

bool SplitTrial::splits(const Scope &Child) const {
  return llvm::all_of(conditionsBetween(*Split.Parent, Child),
                      [&](const Scope *Test) {
                        if (Test->Kind == ScopeKind::Loop || Test->Counter)
                          return false;
                        // A test of something else, such as a depth, may go
                        // either way.
                        if (!mentions(Test->Condition, Driver))
                          return true;
                        const auto Value = valueOf(Test->Condition);
                        return Value && (*Value != 0) == Test->Holds;
                      });
}

bool SplitTrial::parentHandles(int64_t Index) const {
  return llvm::any_of(Run.eventsIn(*Split.Parent), [&](const Event &Step) {
    if (Split.isInChild(Step) || !Step.In->isWithin(*Tests.back()) ||
        Step.In->InLoop != Split.Parent->InLoop)
      return false;
    const auto IsThere = [&](TermRef Value) {
      return Value && mentions(Value, Driver) && valueOf(Value) == Index;
    };
    // A call on the whole range picks a pivot before the split, or merges
    // after.
    if (Step.is(EventKind::UnknownCall))
      return llvm::any_of(Step.Arguments, IsThere) &&
             (Step.Index < Split.Fork->ForkEvent ||
              llvm::count_if(
                  Step.Arguments,
                  [&](TermRef Value) { return mentions(Value, Driver); }) == 1);
    return Step.isAccess() &&
           (IsThere(Step.Subject) ||
            llvm::any_of(AccessPath(Step.Subject).Steps,
                         [&](const auto &Part) { return IsThere(Part.At); }));
  });
}

bool SplitTrial::areEqual(TermRef Left, TermRef Right) const {
  const auto Same = [&](TermRef One, TermRef Other) {
    return One == Other || (valueOf(One) && valueOf(One) == valueOf(Other));
  };
  const bool HasLength = Left->is(TermKind::View) || Right->is(TermKind::View);
  return Same(Left, Right) && (!HasLength || Same(Run.Make.lengthOf(Left),
                                                  Run.Make.lengthOf(Right)));
}

Fault SplitTrial::failsToShrink() const {
  for (const Scope *Child : Split.Children) {
    const bool Repeats = std::ranges::equal(
        Child->Arguments, Split.Parent->Arguments,
        [&](TermRef Inner, TermRef Outer) { return areEqual(Inner, Outer); });
    const bool IsWhole = Whole.First &&
                         Child->Arguments == Split.Parent->Arguments &&
                         llvm::is_contained(Child->Arguments, Driver);
    if ((IsWhole || (Repeats && Child->Arguments != Split.Parent->Arguments)) &&
        splits(*Child))
      return {"for the smallest range that is split, this piece is the whole "
              "range again, so the recursion never ends; stop earlier, or move "
              "the midpoint",
              Child};
  }
  return {};
}

Fault SplitTrial::failsToCover(llvm::ArrayRef<Interval> Pieces) const {
  struct Span {
    int64_t First, End;
    const Scope *Child;
  };
  const auto Start = valueOf(Whole.First), Count = valueOf(Whole.Count);
  llvm::SmallVector<Span, 4> Spans;
  for (auto [Piece, Child] : llvm::zip(Pieces, Split.Children)) {
    const auto First = valueOf(Piece.First), Length = valueOf(Piece.Count);
    if (!Start || !Count || !First || !Length || !splits(*Child))
      return {};
    if (*Length > 0)
      Spans.push_back({*First - *Start, *First - *Start + *Length, Child});
  }
  llvm::sort(Spans, [](Span A, Span B) { return A.First < B.First; });
  const auto Say = [&](int64_t Index, llvm::StringRef What,
                       const Scope *Child) {
    return Fault{llvm::formatv("for {0} elements, index {1} is {2}; the pieces "
                               "must cover the range exactly once",
                               *Count, Index, What),
                 Child};
  };
  int64_t Next = 0;
  for (const Span &Piece : Spans) {
    if (Piece.First < Next)
      return Say(Piece.First,
                 Next ? "in two pieces" : "in a piece but outside the range",
                 Piece.Child);
    if (Piece.First > Next && !parentHandles(*Start + Next))
      return Say(Next, "in no piece", Piece.Child);
    Next = Piece.End;
  }
  if (Spans.empty() || Next == *Count ||
      (Next < *Count && parentHandles(*Start + Next)))
    return {};
  return Say(std::min(Next, *Count),
             Next < *Count ? "in no piece" : "in a piece but outside the range",
             Spans.back().Child);
}

Fault SplitTrial::find() {
  constexpr int64_t LargestThreshold = int64_t{1} << 40;
  llvm::SmallSetVector<int64_t, 16> Sizes;
  Measure = Whole.Count;
  for (const Scope *Test : Tests) {
    const TermRef Margin = marginOf(Run.Make, Test->Condition, Test->Holds);
    const TermRef Gap = Margin ? Margin : Test->Condition;
    if (!Measure && Gap->is(TermKind::Sum) && Gap->Operands.size() == 2 &&
        llvm::all_of(Gap->Operands, [&](TermRef Atom) {
          return llvm::any_of(Split.Children, [&](const Scope *Child) {
            return !llvm::is_contained(Child->Arguments, Atom);
          });
        }))
      Measure = !Margin && Gap->Value > 0
                    ? Run.Make.subtract(Run.Make.constant(0), Gap)
                    : Gap;
    const int64_t Limit =
        std::clamp(constantPartOf(Gap), -LargestThreshold, LargestThreshold);
    for (int64_t Above = 0; Above < 8; ++Above)
      Sizes.insert(std::abs(Limit) + Above);
  }
  if (!Measure)
    return {};
  for (const TermRef Atom : atomsOf(Measure))
    if (factorOf(Measure, Atom) == 1)
      Driver = Atom;
  if (!Driver)
    return {};

  llvm::SmallVector<Interval, 2> Pieces;
  for (const Scope *Child : Split.Children)
    if (const Interval Piece = leafOf(Run, *Child);
        Piece.First && llvm::none_of(Pieces, [&](const Interval &Other) {
          return Other.First == Piece.First && Other.Count == Piece.Count;
        }))
      Pieces.push_back(Piece);
  const bool CanCompare =
      Whole.First && Pieces.size() >= 2 &&
      Pieces.size() == Split.Children.size() &&
      // A merge sort that swaps its buffers walks another array one level down.
      llvm::all_of(atomsOf(Whole.First), [&](TermRef Atom) {
        return llvm::any_of(Pieces, [&](const Interval &Piece) {
          return mentions(Piece.First, Atom);
        });
      });
  constexpr int64_t LaterOrigin = 1 << 20;
  const bool HasTwoEnds = llvm::any_of(atomsOf(Measure), [&](TermRef Atom) {
    return factorOf(Measure, Atom) == -1;
  });
  Sizes.remove(0);
  for (Origin = 0; Origin <= (HasTwoEnds ? LaterOrigin : 0);
       Origin += LaterOrigin)
    for (const int64_t Next : Sizes) {
      Size = Next;
      Fault Found = failsToShrink();
      if (!Found.Child && CanCompare)
        Found = failsToCover(Pieces);
      if (Found.Child)
        return Found;
    }
  return {};
}

/// A loop over a chunk that takes the chunk's end for its last element.
bool overrunsChunk(const Trace &Run, const Scope &Loop) {
  const TermRef Margin = marginOf(Run.Make, Loop.Condition);
  if (!Margin || Loop.Arguments.empty() ||
      !(Loop.Arguments[0]->has(FromChunk) || Loop.Arguments[0]->isConstant(0)))
    return false;
  const Atoms Parts = atomsOf(Margin);
  const bool RunsPastEnd = Parts.size() == 2 && isChunkSize(Parts[0]) &&
                           factorOf(Margin, Parts[0]) == 1 &&
                           factorOf(Margin, Loop.Counter) == -1 &&
                           constantPartOf(Margin) > 0;
  return RunsPastEnd &&
         llvm::any_of(Run.eventsIn(Loop), [&](const Event &Step) {
           return Step.isAccess() && !isConditional(*Step.In, Loop) &&
                  Step.Subject->has(FromChunk) &&
                  AccessPath(Step.Subject).isIndexedBy(Loop.Counter);
         });
}

/// A loop that writes shared elements, with one bound from its chunk and the
/// other from the whole range.
bool ignoresOneEnd(const Trace &Run, const Scope &Loop) {
  const Task *const Owner = Loop.InTask;
  const TermRef Margin = marginOf(Run.Make, Loop.Condition);
  if (!Owner || !Owner->copies().ChunkSize ||
      Owner->copies().Counters.size() != 1 || !Owner->copies().Extents[0] ||
      !Margin || Loop.Arguments.empty())
    return false;
  Terms &Make = Run.Make;
  const TermRef First = Loop.Arguments[0];
  const TermRef End = Make.add(Make.add(First, Margin), Loop.Counter);
  const TermRef WholeFirst =
      Make.subtract(Owner->copies().ChunkBegin, Owner->copies().Counters[0]);
  const bool Strays =
      First == Owner->copies().ChunkBegin
          ? End == Make.add(WholeFirst, Owner->copies().Extents[0])
          : First == WholeFirst && End == Make.add(Owner->copies().ChunkBegin,
                                                   Owner->copies().ChunkSize);
  return Strays && llvm::any_of(Run.eventsIn(Loop), [&](const Event &Step) {
           return Step.is(EventKind::Write) && !isConditional(*Step.In, Loop) &&
                  Step.Subject->is(TermKind::Element) &&
                  !Step.Subject->operand(0)->variesSince(Owner->PrivateFrom) &&
                  Step.Subject->operand(1) == Make.add(First, Loop.Counter);
         });
}

} // namespace

bool splitsBadly(const Trace &Run, const Task &Forked) {
  return llvm::any_of(findRecursions(Run),
                      [&](const Recursion &Split) {
                        return Forked.From->isWithin(*Split.Parent) &&
                               SplitTrial(Run, Split).find().Child;
                      }) ||
         llvm::any_of(Run.eventsIn(Forked), [&](const Event &Step) {
           return Step.is(EventKind::Loop) && (overrunsChunk(Run, *Step.In) ||
                                               ignoresOneEnd(Run, *Step.In));
         });
}

void checkRangeSplit(const Trace &Run, Reporter &Out) {
  for (const Recursion &Split : findRecursions(Run)) {
    SplitTrial Trial(Run, Split);
    const Fault Found = Trial.find();
    if (!Found.Child)
      continue;
    Draft Report = Out.report(Site(Found.Child->Where, Found.Child->Parent),
                              Found.Message);
    for (const Scope *Child : Split.Children)
      Report.note(Child->Where, "another piece is given here");
    Report.note(Trial.leaf(), "this says which elements a range stands for")
        .fork(*Split.Fork);
  }
  for (const Event &Step : Run.Events)
    if (Step.is(EventKind::Loop) && Step.task() && overrunsChunk(Run, *Step.In))
      Out.report(Step, "this loop runs past the end of its subrange, into the "
                       "first element of the next; stop before the end")
          .fork(*Step.task());
    else if (Step.is(EventKind::Loop) && ignoresOneEnd(Run, *Step.In))
      Out.report(Step,
                 "this loop takes one bound from the whole range, so it writes "
                 "the elements of other subranges; take both from its own")
          .fork(*Step.task());
}

} // namespace forkjoin
