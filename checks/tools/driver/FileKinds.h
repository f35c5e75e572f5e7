// What a file is, going by its name.

#ifndef FORKJOIN_TOOLS_DRIVER_FILEKINDS_H
#define FORKJOIN_TOOLS_DRIVER_FILEKINDS_H

#include "llvm/ADT/StringRef.h"

namespace forkjoin::driver {

bool hasExtension(llvm::StringRef Path,
                  std::initializer_list<llvm::StringRef> List);

/// C or C++ that is compiled by itself, a module file included.
bool isSourceFile(llvm::StringRef Path);
bool isModuleFile(llvm::StringRef Path);
bool isHeaderFile(llvm::StringRef Path);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_FILEKINDS_H
