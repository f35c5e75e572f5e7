#include "tools/driver/FileKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace forkjoin::driver {

bool hasExtension(StringRef Path, std::initializer_list<StringRef> List) {
  return is_contained(List, sys::path::extension(Path).lower());
}

bool isSourceFile(StringRef Path) {
  return isModuleFile(Path) ||
         hasExtension(Path, {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"});
}

bool isModuleFile(StringRef Path) {
  return hasExtension(
      Path, {".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp", ".mxx"});
}

bool isHeaderFile(StringRef Path) {
  return hasExtension(Path,
                      {".h", ".hh", ".hp", ".hpp", ".hxx", ".h++", ".cuh",
                       ".def", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".txx"});
}

} // namespace forkjoin::driver
