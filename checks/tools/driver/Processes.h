// Runs work in child processes, so that a crash or a hang costs one file.

#ifndef FORKJOIN_TOOLS_DRIVER_PROCESSES_H
#define FORKJOIN_TOOLS_DRIVER_PROCESSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace forkjoin::driver {

/// Names the temporary folder as the cause, and says what to do.
llvm::Error temporaryFolderError(std::error_code Failure);

/// A temporary file with no name, of which nothing can be left behind.
class ScratchFile {
public:
  static llvm::Expected<ScratchFile> create();
  static llvm::Expected<std::vector<ScratchFile>> create(size_t Count);
  ScratchFile(ScratchFile &&Other) : Descriptor(Other.Descriptor) {
    Other.Descriptor = -1;
  }
  ~ScratchFile();

  /// Sends this process's standard output here.
  void captureOutput() const;
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read() const;

private:
  explicit ScratchFile(int Descriptor) : Descriptor(Descriptor) {}

  int Descriptor;
};

/// Pages that children share. Unlike the heap, they do not slow down a fork.
struct SharedPages : llvm::AllocatorBase<SharedPages> {
  void *Allocate(size_t Size, size_t Alignment);
  void Deallocate(const void *Start, size_t Size, size_t Alignment);
};
using SharedArena =
    llvm::BumpPtrAllocatorImpl<SharedPages, /*SlabSize=*/1 << 22>;

struct Limits {
  unsigned Jobs = 1;
  /// For each item; 0 is no limit.
  unsigned Seconds = 0;
};

struct Outcome {
  std::string Result;
  /// Why there is no result.
  std::string Failure;
  bool TimedOut = false;
};

/// Calls \p Work for each number below \p Count in a copy of this process, and
/// \p Done here as each ends. \p Activity is shown as its progress.
llvm::Error runEach(llvm::StringRef Activity, size_t Count, Limits Within,
                    llvm::function_ref<std::string(size_t)> Work,
                    llvm::function_ref<void(size_t, Outcome)> Done);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_PROCESSES_H
