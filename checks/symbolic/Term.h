// Symbolic values and addresses. Equal terms are the same object.

#ifndef FORKJOIN_SYMBOLIC_TERM_H
#define FORKJOIN_SYMBOLIC_TERM_H

#include "facts/Program.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"

namespace forkjoin {

/// Orders the steps of a trace. Whatever is born after a task or loop starts
/// differs from one of its runs to the next.
using Tick = uint32_t;

enum class TermKind : uint8_t {
  Constant,
  Symbol, ///< A value that is not known.

  // Addresses.
  Variable,
  Field,   ///< [object]
  Element, ///< [base, index] Elements have Value bytes, or 0 if unknown.

  Initial,  ///< [address] What it held before the trace began.
  Member,   ///< [value]
  Object,   ///< [Init..., rest?]
  Init,     ///< [value]
  Function, ///< Value packs a FunctionId.
  Callable, ///< [object, Function...] Value holds NodeFlags.
  Bound,    ///< [callable, argument...]
  /// [position, value] The elements that a loop stored, each the value for its
  /// position. What is born from Value on differs from one to the next.
  Fill,
  View,   ///< [pointer, length]
  Handle, ///< [symbol] Of a task, or of one run of a graph.

  Sum, ///< Value + each operand times its factor.
  Product,
  Quotient,
  Remainder,
  BitAnd,
  Minimum,
  Maximum,
  Positive, ///< [x] x > 0
  Not,      ///< [x] x == 0
  Choice,   ///< [condition, then, else]
  Opaque,   ///< The pure function Name of the operands.
};

/// Where a Symbol or Variable comes from. A term has those of all its parts.
enum Origin : uint32_t {
  FromNowhere = 0,
  FromCounter = 1 << 0, ///< Counts a loop's iterations from 0.
  FromChunk = 1 << 1,   ///< A counter whose iterations are whole subranges.
  FromChunkSize = 1 << 2,
  FromWorker = 1 << 3,
  FromClaim = 1 << 4,
  FromAtomicLoad = 1 << 5,
  FromInParallel = 1 << 6,
  FromGlobal = 1 << 7,
  FromHeap = 1 << 8,
  FromTemporary = 1 << 9,
  FromWorkerCount = 1 << 10,
  FromCommonPool = 1 << 11,
  FromLoop = 1 << 12,    ///< What a loop leaves in a variable that it changes.
  FromOutcome = 1 << 13, ///< Whether an attempt or a timed wait succeeded.
  FromCaller = 1 << 14,  ///< An argument of the function that is traced.
  FromHelper = 1 << 15,  ///< The result of a function that is not in sight.
  /// Counts the elements of a list, so no two of them have the same.
  FromPosition = 1 << 16,
  FromLimit = 1 << 17, ///< Stands for a term that grew too large.
};

struct Term;
using TermRef = const Term *;

struct Term {
  TermKind Kind = TermKind::Constant;
  uint32_t Origins = 0;
  /// The number of nodes, were it written out as a tree.
  uint32_t Size = 1;
  uint32_t Id = 0;
  /// That of its youngest part.
  Tick Born = 0;
  int64_t Value = 0;
  llvm::StringRef Name;
  /// The class that declares a Field, once that is known. No part of what makes
  /// two terms equal.
  mutable llvm::StringRef Owner;
  /// A Variable's declaration.
  Place Where;
  llvm::ArrayRef<TermRef> Operands;
  llvm::ArrayRef<int64_t> Factors;

  bool is(TermKind Other) const { return Kind == Other; }
  bool has(unsigned Origin) const { return Origins & Origin; }
  bool isConstant(int64_t Number) const {
    return is(TermKind::Constant) && Value == Number;
  }
  bool isAddress() const {
    return Kind >= TermKind::Variable && Kind <= TermKind::Element;
  }
  bool isArithmetic() const {
    return Kind >= TermKind::Sum && Kind <= TermKind::Choice;
  }
  bool isLocal() const {
    return is(TermKind::Variable) && !has(FromGlobal | FromHeap);
  }
  bool isGlobal() const { return is(TermKind::Variable) && has(FromGlobal); }
  /// It equals no other term, however alike.
  bool isUnique() const {
    return is(TermKind::Symbol) || (is(TermKind::Variable) && !isGlobal());
  }
  bool variesSince(Tick Start) const { return Born >= Start; }
  TermRef operand(unsigned Index) const { return Operands[Index]; }
};

/// The object or pointer that \p Address lies in.
TermRef rootOf(TermRef Address);
/// Whether \p Address is \p Whole or one of its fields or elements.
bool liesWithin(TermRef Address, TermRef Whole);
/// The element or object that \p Address is a field of, at any depth.
TermRef withoutFields(TermRef Address);
/// The array that \p Address is an element of; any other address itself.
TermRef containerOf(TermRef Address);
/// The member that \p Value was loaded from; empty if it is none.
llvm::StringRef memberOf(TermRef Value);
/// The pointer in a view; any other value itself.
inline TermRef withoutLength(TermRef Value) {
  return Value->is(TermKind::View) ? Value->operand(0) : Value;
}
bool mentions(TermRef Whole, TermRef Part);
/// Nothing, if it depends on run-time values.
std::optional<bool> truthOf(TermRef Condition);

/// Makes terms, and simplifies them as it does.
class Terms {
public:
  Tick now() const { return Clock; }
  /// No term has a larger Id.
  uint32_t count() const { return Count; }
  Tick advance() { return ++Clock; }
  /// Frees what only the making of more terms needs.
  void seal() { Known = decltype(Known)(); }
  template <class T> llvm::ArrayRef<T> keep(llvm::ArrayRef<T> Items) {
    return Items.copy(Arena);
  }

  TermRef constant(int64_t Value);
  TermRef symbol(llvm::StringRef Name = {}, unsigned From = FromNowhere);
  TermRef variable(llvm::StringRef Name, Place Where,
                   unsigned From = FromNowhere);
  /// Is older than every task, whenever it is first seen. The name and the
  /// number together say which it is.
  TermRef global(llvm::StringRef Name, int64_t Number = -1, Place Where = {},
                 unsigned From = FromNowhere);
  /// A new term that is like the unique \p Other, which may be another arena's.
  /// It is born now, unless it \p KeepsAge.
  TermRef another(const Term &Other, bool KeepsAge = false);
  /// What \p Other would be with these operands.
  TermRef rebuild(const Term &Other, llvm::ArrayRef<TermRef> Operands);
  /// \p Whole, with each part replaced for which \p Replacement gives a term.
  TermRef substitute(TermRef Whole,
                     llvm::function_ref<TermRef(TermRef Part)> Replacement);
  /// One symbol for every library, and as old as a global.
  TermRef workerCount();
  TermRef make(TermKind Kind, llvm::ArrayRef<TermRef> Operands,
               llvm::StringRef Name = {}, int64_t Value = 0);

  TermRef function(FunctionId Id) {
    return make(TermKind::Function, {}, {}, Id.key());
  }
  TermRef field(TermRef Object, llvm::StringRef Name,
                llvm::StringRef Owner = {});
  TermRef element(TermRef Base, TermRef Index, int64_t Bytes);
  TermRef member(TermRef Value, llvm::StringRef Name);
  TermRef lengthOf(TermRef View);

  TermRef add(TermRef Left, TermRef Right, int64_t RightFactor = 1);
  TermRef subtract(TermRef Left, TermRef Right) { return add(Left, Right, -1); }
  TermRef multiply(TermRef Left, TermRef Right);
  /// Any arithmetic Op with two operands.
  TermRef binary(Op Operation, TermRef Left, TermRef Right);
  TermRef less(TermRef Left, TermRef Right);
  TermRef equal(TermRef Left, TermRef Right);
  TermRef negate(TermRef Condition);
  TermRef choice(TermRef Condition, TermRef Then, TermRef Else);

private:
  /// With the hash beside it, a probe seldom has to look at the term.
  struct Entry {
    TermRef Content;
    unsigned Hash;
  };
  struct ByContent {
    static Entry getEmptyKey() { return {nullptr, 0}; }
    static Entry getTombstoneKey() { return {nullptr, 1}; }
    static unsigned getHashValue(Entry Key) { return Key.Hash; }
    static bool isEqual(Entry Left, Entry Right);
  };

  Term *leaf(TermKind Kind, llvm::StringRef Name, unsigned From);
  TermRef intern(Term Wanted);
  TermRef folded(TermKind Kind, TermRef Left, TermRef Right);

  llvm::BumpPtrAllocator Arena;
  llvm::DenseSet<Entry, ByContent> Known;
  TermRef Workers = nullptr;
  uint32_t Count = 0;
  Tick Clock = 0;
};

inline FunctionId functionOf(TermRef Function) {
  return FunctionId::fromKey(Function->Value);
}

/// Nothing, if it does not fit. LLVM's checkedMulAdd is far slower.
inline std::optional<int64_t> mulAdd(int64_t A, int64_t B, int64_t Addend) {
  int64_t Result = 0;
  if (llvm::MulOverflow(A, B, Result) ||
      llvm::AddOverflow(Result, Addend, Result))
    return std::nullopt;
  return Result;
}

/// Nothing, if the result is undefined or does not fit.
std::optional<int64_t> fold(TermKind Operation, int64_t Left, int64_t Right);

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_TERM_H
