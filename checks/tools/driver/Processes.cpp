#include "tools/driver/Processes.h"
#include "tools/driver/Console.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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

/// A child that cannot write its result exits with this plus the errno.
constexpr int UnwrittenStatus = 100;

Error temporaryFolderError(std::error_code Failure) {
  SmallString<128> Folder;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  return createStringError(Failure,
                           "cannot write to the temporary folder '" + Folder +
                               "': " + Failure.message() +
                               "; make room there, or name another in TMPDIR");
}

Expected<ScratchFile> ScratchFile::create() {
  int Descriptor = -1;
  SmallString<128> Path;
  if (const std::error_code Failure =
          sys::fs::createTemporaryFile("forkjoin-tidy", "", Descriptor, Path))
    return temporaryFolderError(Failure);
  sys::fs::remove(Path);
  return ScratchFile(Descriptor);
}

Expected<std::vector<ScratchFile>> ScratchFile::create(size_t Count) {
  std::vector<ScratchFile> Files;
  while (Files.size() < Count) {
    Expected<ScratchFile> Next = create();
    if (!Next)
      return Next.takeError();
    Files.push_back(std::move(*Next));
  }
  return Files;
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
  std::signal(SIGXFSZ, SIG_IGN);
  alarm(Seconds);
  const std::string Result = Work();
  Output.captureOutput();
  raw_fd_ostream Out(STDOUT_FILENO, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Result;
  // The parent's objects are not this process's to destroy.
  _exit(Out.has_error() ? UnwrittenStatus + Out.error().value() : 0);
}

static Outcome outcomeOf(int Status, const ScratchFile &Output,
                         unsigned Seconds) {
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return {"",
            "it passed the --time-limit of " + std::to_string(Seconds) +
                " s; raise that, or --exclude it",
            true};
  if (WIFSIGNALED(Status))
    return {"", std::string("the parser crashed (") +
                    strsignal(WTERMSIG(Status)) + "); --exclude it to go on"};
  if (WEXITSTATUS(Status) != 0)
    return {"", "the parser stopped with status " +
                    std::to_string(WEXITSTATUS(Status)) +
                    "; --exclude it to go on"};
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
  Progress Shown(Activity, Count);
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
    Shown.show(Started - Running.size());
    int Status = 0;
    const pid_t Id = wait(&Status);
    Shown.hide();
    auto Ended = Running.extract(Id);
    if (!Ended)
      continue;
    if (WIFEXITED(Status) && WEXITSTATUS(Status) > UnwrittenStatus)
      return temporaryFolderError(
          {WEXITSTATUS(Status) - UnwrittenStatus, std::generic_category()});
    Done(Ended.mapped().Item,
         outcomeOf(Status, Ended.mapped().Output, Within.Seconds));
  }
  return Error::success();
}

} // namespace forkjoin::driver
