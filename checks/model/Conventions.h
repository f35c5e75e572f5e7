// Names that the C++ standard or oneTBB's concepts fix, and that other
// libraries copy. They hold for every library, so no table repeats them.

#ifndef FORKJOIN_MODEL_CONVENTIONS_H
#define FORKJOIN_MODEL_CONVENTIONS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace forkjoin::convention {

// Members whose presence tells what a class is.
inline constexpr llvm::StringLiteral Length = "size";
inline constexpr llvm::StringLiteral Begin = "begin";
/// Only a container that may move its elements has one.
inline constexpr llvm::StringLiteral Capacity = "capacity";
inline constexpr llvm::StringLiteral KeyType = "key_type";
inline constexpr llvm::StringLiteral IteratorCategory = "iterator_category";
inline constexpr llvm::StringLiteral ElementTypes[] = {"element_type",
                                                       "value_type"};
inline constexpr llvm::StringLiteral IteratorTypes[] = {"iterator",
                                                        "const_iterator"};
inline constexpr llvm::StringLiteral OptionalMethods[] = {"has_value", "reset"};
/// Only a container that copies its elements on the first write has one.
inline constexpr llvm::StringLiteral IsDetached = "isDetached";
/// A callable that has one keeps an exception for its future.
inline constexpr llvm::StringLiteral GetFuture = "get_future";

// Members that a library calls or reads.
inline constexpr llvm::StringLiteral RunMethods[] = {"run", "execute"};
inline constexpr llvm::StringLiteral JoinMethod = "join";
inline constexpr llvm::StringLiteral GrainOption = "grain";

// These take unqualified names.

bool isAtomicReference(llvm::StringRef Class);
bool isBindResult(llvm::StringRef Class);
bool isEmptyOptionalTag(llvm::StringRef Class);
bool isReferenceWrapper(llvm::StringRef Class);
bool isOrdering(llvm::StringRef Class);
/// Each thread may see an object of its own, or the class may lock for itself.
bool mayBeSynchronised(llvm::StringRef Class);

bool countsTicks(llvm::StringRef Method);
bool addsTo(llvm::StringRef Function);
bool reservesRoom(llvm::StringRef Method);
bool isAtomicBuiltin(llvm::StringRef Function);
/// It takes its arguments by any reference, but only reads them.
bool formatsArguments(llvm::StringRef Function);
bool makesTuple(llvm::StringRef Function);
bool tiesReferences(llvm::StringRef Function);
/// 2 for "_2"; 0 if this is no placeholder of bind.
unsigned placeholderNumber(llvm::StringRef Variable);
/// \p Thrown lists the qualified names of a type and its bases.
bool isOutOfMemory(llvm::StringRef Thrown);
/// The method returns zero if its container lacks the key.
bool looksForKey(llvm::StringRef Method);
bool isSubscript(llvm::StringRef Function);
bool checksSubscript(llvm::StringRef Function, llvm::StringRef Thrown);

enum class RangePart : uint8_t { None, Begin, End, Grain, Length, IsEmpty };
/// What a method or a public member of a range gives.
RangePart rangePartOf(llvm::StringRef Member);

} // namespace forkjoin::convention

#endif // FORKJOIN_MODEL_CONVENTIONS_H
