#include "tools/driver/Processes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <map>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace llvm;

namespace forkjoin::driver {

Expected<ScratchFile> ScratchFile::create() {
  int Descriptor = -1;
  SmallString<128> Path;
  if (const std::error_code Failure =
          sys::fs::createTemporaryFile("forkjoin-tidy", "", Descriptor, Path))
    return createStringError("cannot make a temporary file: " +
                             Failure.message());
  sys::fs::remove(Path);
  return ScratchFile(Descriptor);
}

ScratchFile::~ScratchFile() {
  if (Descriptor >= 0)
    close(Descriptor);
}

void ScratchFile::captureOutput() const { dup2(Descriptor, STDOUT_FILENO); }

Expected<std::unique_ptr<MemoryBuffer>> ScratchFile::read() const {
  return errorOrToExpected(
      MemoryBuffer::getOpenFile(Descriptor, "scratch", /*FileSize=*/-1));
}

void *SharedPages::Allocate(size_t Size, size_t) {
  void *Start = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    report_bad_alloc_error("cannot map memory for facts");
  return Start;
}

void SharedPages::Deallocate(const void *Start, size_t Size, size_t) {
  munmap(const_cast<void *>(Start), Size);
}

[[noreturn]] static void runChild(const ScratchFile &Output, unsigned Seconds,
                                  function_ref<std::string()> Work) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  sys::Process::PreventCoreFiles();
  std::signal(SIGALRM, SIG_DFL);
  alarm(Seconds);
  const std::string Result = Work();
  Output.captureOutput();
  raw_fd_ostream Out(STDOUT_FILENO, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Result;
  // The parent's objects are not this process's to destroy.
  _exit(Out.has_error());
}

static Outcome outcomeOf(int Status, const ScratchFile &Output,
                         unsigned Seconds) {
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return {"",
            "it passed the --time-limit of " + std::to_string(Seconds) + " s",
            true};
  if (WIFSIGNALED(Status))
    return {"", std::string("the parser crashed (") +
                    strsignal(WTERMSIG(Status)) + ")"};
  if (WEXITSTATUS(Status) != 0)
    return {"", "the parser stopped with status " +
                    std::to_string(WEXITSTATUS(Status))};
  Expected<std::unique_ptr<MemoryBuffer>> Result = Output.read();
  if (!Result)
    return {"", toString(Result.takeError())};
  return {(*Result)->getBuffer().str(), ""};
}

Error runEach(StringRef Activity, size_t Count, Limits Within,
              function_ref<std::string(size_t)> Work,
              function_ref<void(size_t, Outcome)> Done) {
  struct Child {
    size_t Item;
    ScratchFile Output;
  };
  std::map<pid_t, Child> Running;
  const bool ShowsProgress = sys::Process::StandardErrIsDisplayed();
  // Whoever started this process may have asked for children to be forgotten.
  std::signal(SIGCHLD, SIG_DFL);
#ifdef __GLIBC__
  // Each fork copies the page table of the heap, free parts included.
  malloc_trim(0);
#endif
  for (size_t Started = 0; Started < Count || !Running.empty();) {
    if (Started < Count && Running.size() < Within.Jobs) {
      Expected<ScratchFile> Output = ScratchFile::create();
      if (!Output)
        return Output.takeError();
      const pid_t Id = fork();
      if (Id == 0)
        runChild(*Output, Within.Seconds, [&] { return Work(Started); });
      if (Id < 0)
        return createStringError("cannot start a process: " +
                                 errnoAsErrorCode().message());
      Running.emplace(Id, Child{Started++, std::move(*Output)});
      continue;
    }
    if (ShowsProgress)
      errs() << Activity << ": " << Started - Running.size() << " of " << Count;
    int Status = 0;
    const pid_t Id = wait(&Status);

    if (ShowsProgress)
      errs() << "\r\x1b[K";
    if (auto Ended = Running.extract(Id))
      Done(Ended.mapped().Item,
           outcomeOf(Status, Ended.mapped().Output, Within.Seconds));
  }
  return Error::success();
}

} // namespace forkjoin::driver
