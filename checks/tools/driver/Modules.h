// C++20 modules. What the build made of them is another compiler's, or not
// there yet, so they are compiled here.

#ifndef FORKJOIN_TOOLS_DRIVER_MODULES_H
#define FORKJOIN_TOOLS_DRIVER_MODULES_H

#include "tools/driver/Frontend.h"
#include "tools/driver/Processes.h"

namespace forkjoin::driver {

class Modules {
public:
  Modules(llvm::ArrayRef<Command> All, llvm::vfs::FileSystem &Tree);

  /// Whether the file declares or imports a module.
  bool involves(const Command &What) const { return Uses.contains(What.Path); }
  /// The commands of the modules that it imports, directly or not.
  std::vector<const Command *> providersFor(const Command &What) const;

  /// Compiles what \p Users import. \p How sets up the compilation of one
  /// module. One that does not compile is left out, which its users report.
  llvm::Error compile(llvm::ArrayRef<const Command *> Users, Limits Within,
                      llvm::function_ref<Compilation(const Command &)> How);

  std::vector<CompiledModule> compiledFor(const Command &What) const;
  /// What was read to compile those.
  std::vector<Observation> inputsFor(const Command &What) const;

private:
  struct Use {
    std::string Provides;
    std::vector<std::string> Imports;
  };
  struct Output {
    std::unique_ptr<llvm::MemoryBuffer> Bytes;
    std::vector<Observation> Inputs;
  };

  static Use scan(llvm::StringRef Text);
  llvm::Error compileWave(llvm::ArrayRef<const Command *> Wave, Limits Within,
                          llvm::function_ref<Compilation(const Command &)> How);

  /// By the file's path, and by the module's name.
  llvm::StringMap<Use> Uses;
  llvm::StringMap<std::vector<const Command *>> Providers;
  std::map<const Command *, Output> Compiled;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_MODULES_H
