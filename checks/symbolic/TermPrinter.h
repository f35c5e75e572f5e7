// Terms as text, for maintainers.

#ifndef FORKJOIN_SYMBOLIC_TERMPRINTER_H
#define FORKJOIN_SYMBOLIC_TERMPRINTER_H

#include "symbolic/Term.h"
#include "llvm/Support/raw_ostream.h"

namespace forkjoin {

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Term &Shown);

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_TERMPRINTER_H
