#include "tools/driver/Gate.h"
#include "report/Grouping.h"
#include "tools/driver/Console.h"
#include "tools/driver/Failures.h"
#include "tools/driver/Fixes.h"
#include "tools/driver/Judge.h"
#include "tools/driver/Output.h"
#include "tools/driver/UnmatchedRows.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>

using namespace llvm;

namespace forkjoin::driver {

report::Baseline readBaseline(StringRef Path) {
  Expected<report::Baseline> Known =
      report::parseBaseline(OrExit(readFile(Path)));
  if (!Known)
    OrExit(createStringError("cannot use the baseline '" + Path +
                             "': " + toString(Known.takeError())));
  return *Known;
}

static bool hasFailedFile(const report::Report &Result) {
  return any_of(Result.Entries, std::mem_fn(&report::Entry::isFailedFile));
}

static void excuseBase(report::Report &Result, report::Report Before,
                       const Comparison &Doubts) {
  Doubts.dropGenerated(Before);
  // A file that still fails is reported anyway.
  StringSet<> StillFailing;
  for (const report::Entry &Item : Result.Entries)
    if (Item.isFailedFile())
      StillFailing.insert(Item.Where.Path);
  for (const report::Entry &Item : Before.Entries)
    if (Item.isFailedFile() && !StillFailing.contains(Item.Where.Path))
      printWarning(
          "the base version of '" + Item.Where.Path +
          "' does not parse, so its findings count as new" +
          (Item.Notes.empty() ? "" : ": " + Item.Notes.front().Message));
  markKnown(Result, baselineOf(Before), [](StringRef) { return true; });
}

static void markTouched(report::Report &Result, ArrayRef<ChangedFile> Changed) {
  StringMap<ArrayRef<LineRange>> Lines;
  for (const ChangedFile &File : Changed)
    if (!File.Touched.empty())
      Lines[File.Path] = File.Touched;
  const auto IsTouched = [&](const report::Remark &Step) {
    return any_of(Lines.lookup(Step.Where.Path), [&](LineRange Range) {
      return Range.contains(Step.Where.Line);
    });
  };
  for (report::Entry &Item :
       concat<report::Entry>(Result.Entries, Result.Gaps)) {
    if (const report::Remark Own{Item.Where, Item.Message}; IsTouched(Own))
      Item.Touched = Own;
    else if (const auto Step = find_if(Item.Notes, IsTouched);
             Step != Item.Notes.end())
      Item.Touched = *Step;
  }
}

static void recordBaseline(report::Report &Result, StringRef Path) {
  if (hasFailedFile(Result)) {
    errs() << "forkjoin-tidy: error: wrote no baseline, because some files "
              "were not analysed; mend or --exclude them\n";
    return;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  writeBaseline(Result, Out);
  OrExit(replaceFile(Path, Text));
  markKnown(Result, baselineOf(Result), [](StringRef) { return false; });
}

static Status statusOf(const report::Report &Result, const Options &Given) {
  if (Given.RequireTasks && Result.Tasks.empty()) {
    errs() << "forkjoin-tidy: error: no task was recognised, and "
              "--require-tasks asks for one\n";
    return Trouble;
  }
  Status Worst = Clean;
  for (const report::Entry &Item : Result.Entries) {
    if (Item.IsKnown || Item.IsFixed)
      continue;
    if (!Item.From)
      return Trouble;
    if (Given.Threshold == FailOn::Warning ||
        (Given.Threshold == FailOn::Error && Item.Severity == Level::Error))
      Worst = HasFindings;
  }
  return Worst;
}

/// A CI script must be able to tell a crash from a finding.
static void exitWithTroubleOnCrash() {
  for (const int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    std::signal(Signal, [](int) {
      errs() << "forkjoin-tidy: error: the checks crashed, which is a bug; "
                "--exclude may get past the file that causes it\n";
      std::_Exit(Trouble);
    });
  CrashRecoveryContext::Enable();
}

static std::optional<report::Point> lineAsked(StringRef Why,
                                              const Workspace &Names,
                                              const StringSet<> &Seen,
                                              ArrayRef<Unit> Units) {
  if (Why.empty())
    return std::nullopt;
  const auto [File, Line] = Why.rsplit(':');
  report::Point Asked{Names.relative(canonical(File))};
  if (Line.getAsInteger(10, Asked.Line) || Asked.Line == 0)
    OrExit(createStringError("--why takes FILE:LINE, not '" + Why + "'"));
  // The report says why a file was not analysed.
  if (!Seen.contains(Asked.Path) &&
      !is_contained(map_range(Units, std::mem_fn(&Unit::Path)), Asked.Path))
    OrExit(createStringError("--why names '" + File +
                             "', which has no code that was analysed"));
  return Asked;
}

Status conclude(Evidence Found, const report::Baseline &Known,
                const Options &Given, const Workspace &Names,
                Configurations &Configs) {
  exitWithTroubleOnCrash();
  const Exclusions Excluded = OrExit(Exclusions::create(Found.Excludes, Names));
  std::optional<Progress> Judging(std::in_place, "Running the checks");
  dropFragments(Found.Now);
  std::optional<Comparison> Doubts;
  if (Found.Base) {
    dropFragments(*Found.Base);
    Doubts.emplace(Found.Changed, Found.Generated, Found.Now, *Found.Base);
    Doubts->warnOfUnread(Found.Now);
    Doubts->dropRegenerated(*Found.Base);
  }
  if (Given.Paths.empty() && !Found.Base)
    warnOfUnmatchedRows(Found.Now.Units);
  StringSet<> Seen;
  for (const Unit &Next : Found.Now.Units)
    Seen.insert(Next.Facts.Paths.begin(), Next.Facts.Paths.end());
  const std::optional<report::Point> Asked =
      lineAsked(Given.Why, Names, Seen, Found.Now.Units);
  // The base comes first, since the locks that it held are evidence.
  std::set<Guarding> Guardings;
  std::optional<report::Report> OfBase;
  if (Found.Base)
    OfBase = OrExit(judge(std::move(*Found.Base), Names, Configs, Excluded,
                          Given.Jobs, Guardings));
  report::Report Result = OrExit(judge(std::move(Found.Now), Names, Configs,
                                       Excluded, Given.Jobs, Guardings, Asked));
  // A file that this run did not look at may well still have its mistake.
  markKnown(Result, Known, [&](StringRef Path) {
    return Seen.contains(Path) || !sys::fs::exists(Names.absolute(Path));
  });
  if (OfBase)
    excuseBase(Result, *OfBase, *Doubts);
  Judging.reset();
  if (!Given.WriteBaseline.empty())
    recordBaseline(Result, Given.WriteBaseline);
  markTouched(Result, Found.Changed);
  groupFindings(Result);
  if (Given.RequireCoverage)
    reportNewGaps(Result);
  if (Asked && Result.Explanations.empty())
    Result.Explanations.push_back(
        {*Asked, "no access on this line was seen in a task or beside one"});
  if (Given.Fix)
    OrExit(applyFixes(Result, Names));
  if (Given.ListTasks || Asked)
    erase_if(Result.Entries,
             [](const report::Entry &Item) { return Item.From != nullptr; });
  // The other formats pin each entry to its own file.
  if (Given.Style == Format::Text || Given.Style == Format::Markdown)
    foldFailures(Result);
  printReport(Result, Given);
  return statusOf(Result, Given);
}

} // namespace forkjoin::driver
