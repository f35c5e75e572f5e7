#include "tools/driver/Output.h"
#include "report/Formats.h"
#include "tools/driver/Exit.h"
#include "tools/driver/Workspace.h"

using namespace llvm;

namespace forkjoin::driver {

void printReport(const report::Report &Result, const Options &Given) {
  const std::string Here = canonical(".");
  const bool ToFile = !Given.Output.empty() && Given.Output != "-";
  std::string Text;
  raw_string_ostream Buffer(Text);
  raw_ostream &Out = ToFile ? static_cast<raw_ostream &>(Buffer) : outs();
  const char *NoColour = std::getenv("NO_COLOR");
  outs().enable_colors(outs().has_colors() && !(NoColour && *NoColour));
  errs().enable_colors(errs().has_colors() && !(NoColour && *NoColour));
  switch (Given.Style) {
  case Format::Text:
    if (Given.ListTasks)
      writeTasks(Result, Here, Out);
    writeExplanations(Result, Here, Out);
    writeText(Result, Here, Out);
    break;
  case Format::Sarif:
    writeSarif(Result, Out);
    break;
  case Format::GitHub:
    writeGitHub(Result, Out);
    break;
  case Format::GitLab:
    writeGitLab(Result, Out);
    break;
  case Format::Markdown:
    writeMarkdown(Result, Out);
    break;
  }
  Out.flush();
  if (ToFile)
    OrExit(replaceFile(Given.Output, Text));
  if (!ToFile && Given.Style == Format::Text)
    return;
  for (const report::Entry &Item : Result.Entries)
    if (!Item.From)
      writeEntry(Result, Item, Here, errs());
  errs() << Result.summary() << '\n';
}

} // namespace forkjoin::driver
