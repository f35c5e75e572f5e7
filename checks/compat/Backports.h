// Gives LLVM 18 the names that came with 19. The build includes this ahead of
// every file, so that dropping 18 is deleting it.

#ifndef FORKJOIN_COMPAT_BACKPORTS_H
#define FORKJOIN_COMPAT_BACKPORTS_H

#include "llvm/Support/Error.h"
#include <algorithm>
#include <cerrno>

namespace llvm {

inline Error createStringError(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

inline std::error_code errnoAsErrorCode() {
  return {errno, std::generic_category()};
}

template <class Range, class... Order>
auto max_element(Range &&All, Order... Less) {
  return std::max_element(std::begin(All), std::end(All), Less...);
}

template <class Range, class... Order>
auto min_element(Range &&All, Order... Less) {
  return std::min_element(std::begin(All), std::end(All), Less...);
}

} // namespace llvm

// Renamed in 19. A member cannot be given an alias.
#define ArraySectionExpr OMPArraySectionExpr
#define ArraySectionExprClass OMPArraySectionExprClass
#define isUnnamedBitField isUnnamedBitfield

#endif // FORKJOIN_COMPAT_BACKPORTS_H
