// Reads which lines a patch adds.

#ifndef FORKJOIN_TOOLS_DRIVER_PATCH_H
#define FORKJOIN_TOOLS_DRIVER_PATCH_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>
#include <vector>

namespace forkjoin::driver {

struct LineRange {
  uint32_t First = 0, Count = 0;

  bool contains(uint32_t Line) const {
    return Line >= First && Line - First < Count;
  }
};

/// By the new name of each file. \p Patch comes from Git, without context lines
/// and without prefixes.
std::map<std::string, std::vector<LineRange>>
linesAddedBy(llvm::StringRef Patch);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_PATCH_H
