#include "model/Conventions.h"
#include "model/Guesses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace forkjoin::convention {

bool isAtomicReference(StringRef Class) { return Class.ends_with("_ref"); }

bool isBindResult(StringRef Class) {
  return Class.starts_with("_") &&
         Class.ltrim('_').starts_with_insensitive("bind");
}

bool isEmptyOptionalTag(StringRef Class) { return Class == "nullopt_t"; }

bool isReferenceWrapper(StringRef Class) {
  return Class == "reference_wrapper";
}

bool isOrdering(StringRef Class) { return Class.ends_with("_ordering"); }

bool mayBeSynchronised(StringRef Class) {
  static constexpr llvm::StringLiteral Words[] = {
      "atomic", "concurrent", "local", "lock",
      "sync",   "thread",     "tls",   "worker"};
  return llvm::any_of(
      Words, [&](StringRef Word) { return guess::hasWord(Class, Word); });
}

bool countsTicks(StringRef Method) { return Method == "count"; }

bool addsTo(StringRef Function) {
  return Function.ends_with("operator+=") || Function.ends_with("operator-=");
}

bool reservesRoom(StringRef Method) { return Method == "reserve"; }

bool isAtomicBuiltin(StringRef Function) {
  return Function.starts_with("__sync_");
}

bool formatsArguments(StringRef Function) {
  return Function == "format" || Function.starts_with("format_to");
}

bool makesTuple(StringRef Function) {
  return Function == "make_pair" || Function == "make_tuple";
}

bool tiesReferences(StringRef Function) { return Function == "tie"; }

unsigned placeholderNumber(StringRef Variable) {
  unsigned Number = 0;
  return Variable.consume_front("_") && !Variable.getAsInteger(10, Number)
             ? Number
             : 0;
}

bool isOutOfMemory(StringRef Thrown) {
  return Thrown.starts_with("std::bad_alloc");
}

bool looksForKey(StringRef Method) {
  return Method.ends_with("::count") || Method.ends_with("::contains");
}

bool isSubscript(StringRef Function) {
  return Function.ends_with("operator[]");
}

bool checksSubscript(StringRef Function, StringRef Thrown) {
  return isSubscript(Function) && Thrown.starts_with("std::out_of_range");
}

RangePart rangePartOf(StringRef Member) {
  return llvm::StringSwitch<RangePart>(Member)
      .Case("begin", RangePart::Begin)
      .Case("start", RangePart::Begin)
      .Case("end", RangePart::End)
      .Case("grainsize", RangePart::Grain)
      .Case("step_size", RangePart::Grain)
      .Case("size", RangePart::Length)
      .Case("empty", RangePart::IsEmpty)
      .Default(RangePart::None);
}

} // namespace forkjoin::convention
