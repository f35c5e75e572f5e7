#include "tools/driver/Console.h"
#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include <charconv>
#include <csignal>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace forkjoin::driver {

void printWarning(const Twine &Message) {
  errs() << "forkjoin-tidy: warning: " << report::asOneLine(Message.str())
         << '\n';
}

void printNote(const Twine &Message) {
  errs() << "forkjoin-tidy: note: " << report::asOneLine(Message.str()) << '\n';
}

std::string listOf(ArrayRef<std::string> Names) {
  constexpr size_t MostNamed = 20;
  std::string List = "'" + join(Names.take_front(MostNamed), "', '") + "'";
  if (Names.size() > MostNamed)
    List += " and " + utostr(Names.size() - MostNamed) + " more";
  return List;
}

static std::atomic<const Progress *> Current = nullptr;

// A signal, unlike a thread, is safe beside fork() and needs no help from the
// work. Its handler must not allocate.
void Progress::logCurrent(int) {
  const Progress *Shown = Current;
  if (!Shown)
    return;
  char Line[128], *End = Line;
  auto Add = [&](StringRef Text) { End = copy(Text.take_front(40), End); };
  Add("forkjoin-tidy: ");
  Add(Shown->Activity);
  if (Shown->Count != 0) {
    Add(": ");
    End = std::to_chars(End, End + 20, Shown->Done.load()).ptr;
    Add(" of ");
    End = std::to_chars(End, End + 20, Shown->Count).ptr;
  }
  Add("\n");
  const int Saved = errno;
  std::ignore = write(STDERR_FILENO, Line, End - Line);
  errno = Saved;
}

Progress::Progress(StringRef Activity, size_t Count)
    : Activity(Activity), Count(Count), Outer(Current) {
  constexpr timeval Interval = {/*tv_sec=*/15, /*tv_usec=*/0};
  static bool IsTicking = false;
  Current = this;
  if (sys::Process::StandardErrIsDisplayed() || std::exchange(IsTicking, true))
    return;
  std::signal(SIGALRM, logCurrent);
  const itimerval Timer = {Interval, Interval};
  setitimer(ITIMER_REAL, &Timer, nullptr);
}

Progress::~Progress() { Current = Outer; }

void Progress::show(size_t Finished) {
  Done = Finished;
  if (sys::Process::StandardErrIsDisplayed())
    errs() << Activity << ": " << Finished << " of " << Count;
}

void Progress::hide() {
  if (sys::Process::StandardErrIsDisplayed())
    errs() << "\r\x1b[K";
}

} // namespace forkjoin::driver
