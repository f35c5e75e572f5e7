// Spares Clang the function bodies that cannot bear on the facts.
//
// No body in a system header is ever read. Such a body matters only when it
// makes Clang instantiate or define some of the user's code, which takes a
// template argument that leads there, or a template of the user's that extends
// the library.

#ifndef FORKJOIN_TOOLS_DRIVER_SHORTCUTS_H
#define FORKJOIN_TOOLS_DRIVER_SHORTCUTS_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace forkjoin::driver {

struct ShortcutState {
  /// The code so far has a template that extends a library.
  bool IsExtended = false;
  /// So has the prefix.
  bool WasExtended = false;
};

/// \p Inner, with the shortcuts. Set FrontendOptions::SkipFunctionBodies too.
std::unique_ptr<clang::ASTConsumer>
withShortcuts(std::unique_ptr<clang::ASTConsumer> Inner, ShortcutState &State);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SHORTCUTS_H
