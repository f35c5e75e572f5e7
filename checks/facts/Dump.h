// Prints facts for people to read.

#ifndef FORKJOIN_FACTS_DUMP_H
#define FORKJOIN_FACTS_DUMP_H

#include "facts/Facts.h"
#include "llvm/Support/raw_ostream.h"

namespace forkjoin {

/// Each function as an indented tree. The format may change at any time.
void dumpFacts(const FileFacts &Facts, llvm::raw_ostream &Out);

} // namespace forkjoin

#endif // FORKJOIN_FACTS_DUMP_H
