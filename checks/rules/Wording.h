// Phrases that several messages share.

#ifndef FORKJOIN_RULES_WORDING_H
#define FORKJOIN_RULES_WORDING_H

#include "trace/Trace.h"

namespace forkjoin {

std::string quoted(llvm::StringRef Name);
/// The quoted name of the object at \p Address, or else \p Unnamed.
std::string objectAt(TermRef Address,
                     llvm::StringRef Unnamed = "a shared object");
std::string calleeOf(const Scope &Call);
/// "parallel loop", "parallel region", "thread" or "task".
llvm::StringRef kindOf(const Task &Started);
/// \p Lead and the library's own quoted word; nothing if it has none.
std::string advice(llvm::StringRef Lead, const Task &Started, Word Wanted);

} // namespace forkjoin

#endif // FORKJOIN_RULES_WORDING_H
