// What a run says on standard error, beside its report.

#ifndef FORKJOIN_TOOLS_DRIVER_CONSOLE_H
#define FORKJOIN_TOOLS_DRIVER_CONSOLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <atomic>

namespace forkjoin::driver {

void printWarning(const llvm::Twine &Message);
void printNote(const llvm::Twine &Message);
/// Quoted and joined by commas, with a count in place of a long tail.
std::string listOf(llvm::ArrayRef<std::string> Names);

/// Shows that an activity is going on: in place on a terminal, and otherwise by
/// a line now and then, so that a short run leaves nothing in a log.
class Progress {
public:
  /// A \p Count of 0 is for work that has no steps.
  explicit Progress(llvm::StringRef Activity, size_t Count = 0);
  ~Progress();

  void show(size_t Finished);
  /// Frees the terminal's line for other output.
  void hide();

private:
  static void logCurrent(int);

  const llvm::StringRef Activity;
  const size_t Count;
  std::atomic<size_t> Done = 0;
  const Progress *const Outer;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CONSOLE_H
