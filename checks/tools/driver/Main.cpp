// forkjoin-tidy: gathers facts, judges them, applies the gate, and reports.

#include "report/Baseline.h"
#include "report/Formats.h"
#include "tools/driver/Fixes.h"
#include "tools/driver/GitBase.h"
#include "tools/driver/Installation.h"
#include "tools/driver/Judge.h"
#include "tools/driver/Shard.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace forkjoin::driver {

enum Status { Clean = 0, HasFindings = 1, Trouble = 2 };

static const ExitOnError OrExit("forkjoin-tidy: error: ", Trouble);

static void listChecks(const Options &Given) {
  Configurations Configs(Given.Checks);
  const std::string Path =
      canonical(Given.Paths.empty() ? "." : Given.Paths[0]);
  const Configuration &Config =
      OrExit(Configs.of(sys::fs::is_directory(Path) ? Path + "/file" : Path));
  for (const Check &Which : allChecks()) {
    const bool IsOn = any_of(Config.Values.Checks, [&](const EnabledCheck &On) {
      return On.Which == &Which;
    });
    const bool IsError = Config.levelOf(Which) == Level::Error;
    outs() << left_justify(Which.Name, 34)
           << left_justify(IsOn ? IsError ? "error" : "warning" : "off", 9)
           << Which.Summary << '\n';
  }
}

static Error explain(StringRef Name) {
  for (const Check &Which : allChecks())
    if (Which.Name == Name || Which.Name == ("forkjoin-" + Name).str()) {
      outs() << report::pageOf(Which).rtrim() << '\n';
      return Error::success();
    }
  return createStringError("unknown check '" + Name +
                           "'; --list-checks names them all");
}

static Cache openCache(const Options &Given, const Project &Whole) {
  if (Given.NoCache || (Given.CacheDir.empty() && Whole.BuildDir.empty()))
    return {};
  if (!Given.CacheDir.empty())
    return OrExit(Cache::open(Given.CacheDir));
  Expected<Cache> Usual = Cache::open(Whole.BuildDir + "/.cache/forkjoin-tidy");
  if (Usual)
    return *Usual;
  errs() << "forkjoin-tidy: warning: " << toString(Usual.takeError()) << '\n';
  return {};
}

static Evidence gatherEvidence(const Options &Given, const Project &Whole,
                               const std::optional<GitBase> &Base) {
  const GatherSetup Setup{Whole.Names,
                          OrExit(findResourceDir()),
                          openCache(Given, Whole),
                          {Given.Jobs, Given.TimeLimit},
                          !Given.FullParse};
  auto Gather = [&](ArrayRef<Command> Commands, SourceTree Tree, Revision Of) {
    Snapshot Made = OrExit(gather(shareOf(Commands, Given), Tree, Of, Setup));
    if (Given.Statistics)
      errs() << (Of == Revision::Base ? "Base: " : "Work tree: ") << Made.Reused
             << " cached, " << Made.AfterPrefix
             << " parsed after shared headers, " << Made.Alone
             << " parsed alone, " << Made.Retried << " retried in full.\n";
    return Made;
  };
  const SourceTree Tree = withOverrides(vfs::getRealFileSystem(),
                                        borrowedHeaders(Setup.ResourceDir));
  Evidence Found{Gather(Whole.Commands, Tree, Revision::WorkTree), std::nullopt,
                 Given.Checks, Given.Excludes};
  if (Base)
    Found.Base = Gather(Base->Commands, withOverrides(Tree, Base->Files),
                        Revision::Base);
  return Found;
}

static Status saveShard(Evidence Part, uint64_t Identity, const Options &Given,
                        const Workspace &Names) {
  report::Report Failures;
  Failures.Root = Names.root();
  for (const Unit &Next : Part.Now.Units)
    if (!Next.Failure.empty())
      Failures.Entries.push_back(failureOf(Next));
  const size_t Count = Part.Now.Units.size() - Failures.Entries.size();
  OrExit(writeShard(std::move(Part), Identity, Given, Names));
  for (const report::Entry &Item : Failures.Entries)
    writeEntry(Failures, Item, canonical("."), errs());
  errs() << "Shard " << Given.Shard << '/' << Given.Shards << ": " << Count
         << " parsed, " << Failures.Entries.size() << " failed.\n";
  return Failures.Entries.empty() ? Clean : Trouble;
}

static report::Baseline readBaseline(StringRef Path) {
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

static void excuseBase(report::Report &Result, const report::Report &Before) {
  for (const report::Entry &Item : Before.Entries)
    if (Item.isFailedFile())
      errs() << "forkjoin-tidy: warning: the base version of '"
             << report::asOneLine(Item.Where.Path)
             << "' does not parse, so its findings count as new"
             << (Item.Notes.empty()
                     ? ""
                     : ": " + report::asOneLine(Item.Notes.front().Message))
             << '\n';
  markKnown(Result, baselineOf(Before), [](StringRef) { return true; });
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

static void print(const report::Report &Result, const Options &Given) {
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

static Status conclude(Evidence Found, const report::Baseline &Known,
                       const Options &Given, const Workspace &Names) {
  Configurations Configs(Found.Checks);
  const Exclusions Excluded = OrExit(Exclusions::create(Found.Excludes, Names));
  StringSet<> Seen;
  for (const Unit &Next : Found.Now.Units)
    Seen.insert(Next.Facts.Paths.begin(), Next.Facts.Paths.end());
  report::Report Result =
      OrExit(judge(std::move(Found.Now), Names, Configs, Excluded));
  // A file that this run did not look at may well still have its mistake.
  markKnown(Result, Known, [&](StringRef Path) {
    return Seen.contains(Path) || !sys::fs::exists(Names.absolute(Path));
  });
  if (Found.Base)
    excuseBase(Result,
               OrExit(judge(std::move(*Found.Base), Names, Configs, Excluded)));
  if (!Given.WriteBaseline.empty())
    recordBaseline(Result, Given.WriteBaseline);
  if (Given.Fix)
    OrExit(applyFixes(Result, Names));
  if (Given.ListTasks)
    erase_if(Result.Entries,
             [](const report::Entry &Item) { return Item.From != nullptr; });
  print(Result, Given);
  return statusOf(Result, Given);
}

static Status run(const Options &Given) {
  if (Given.ListChecks) {
    listChecks(Given);
    return Clean;
  }
  if (!Given.Explain.empty()) {
    OrExit(explain(Given.Explain));
    return Clean;
  }
  // Whatever can be wrong with the usage is found before the long part.
  report::Baseline Known;
  if (!Given.Baseline.empty())
    Known = readBaseline(Given.Baseline);
  if (Given.Merge) {
    const Workspace Names({}, "");
    Evidence Whole = OrExit(mergeShards(Given.Paths, Names));
    Whole.Checks += "," + Given.Checks;
    append_range(Whole.Excludes, Given.Excludes);
    return conclude(std::move(Whole), Known, Given, Names);
  }

  Configurations Configs(Given.Checks);
  const Project Whole = OrExit(loadProject(Given, Configs));
  std::optional<GitBase> Base;
  if (!Given.DiffBase.empty())
    Base = OrExit(
        loadGitBase(Given.DiffBase, Whole,
                    OrExit(Exclusions::create(Given.Excludes, Whole.Names))));
  Evidence Found = gatherEvidence(Given, Whole, Base);
  if (Given.Shards == 0)
    return conclude(std::move(Found), Known, Given, Whole.Names);
  return saveShard(std::move(Found),
                   identityOf(Whole, Given, Base ? Base->Commit : ""), Given,
                   Whole.Names);
}

} // namespace forkjoin::driver

int main(int Count, const char **Words) {
  using namespace forkjoin::driver;
  const std::optional<Options> Given = parseOptions(Count, Words);
  const Status Result = Given ? run(*Given) : Trouble;
  outs().flush();
  const std::error_code Unwritten = outs().error();
  outs().clear_error();
  if (Unwritten)
    OrExit(
        createStringError("cannot write the report: " + Unwritten.message()));
  return Result;
}
