// forkjoin-tidy: gathers facts, judges them, applies the gate, and reports.

#include "report/Formats.h"
#include "tools/driver/Borrowing.h"
#include "tools/driver/Console.h"
#include "tools/driver/Failures.h"
#include "tools/driver/Gate.h"
#include "tools/driver/GitBase.h"
#include "tools/driver/Installation.h"
#include "tools/driver/Judge.h"
#include "tools/driver/SystemFolders.h"
#include "tools/resources/ResourceDir.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace forkjoin::driver {

static void listChecks(const Options &Given) {
  Configurations Configs(Given);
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
  if (Name == "forkjoin-not-analysed" || Name == "not-analysed") {
    outs() <<
#include "NotAnalysedPage.inc"
        ;
    return Error::success();
  }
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
    // Most files are the same in the base, and need not be parsed twice.
    return Given.DiffBase.empty() ? Cache() : Cache::inMemory();
  if (!Given.CacheDir.empty())
    return OrExit(Cache::open(Given.CacheDir));
  Expected<Cache> Usual = Cache::open(Whole.BuildDir + "/.cache/forkjoin-tidy");
  if (Usual)
    return *Usual;
  printWarning(toString(Usual.takeError()));
  return {};
}

static Evidence gatherEvidence(const Options &Given, const Project &Whole,
                               const std::optional<GitChange> &Change) {
  Cache Kept = openCache(Given, Whole);
  const GatherSetup Setup{Whole.Names,
                          OrExit(findResourceDir()),
                          Kept,
                          {Given.Jobs, Given.TimeLimit},
                          !Given.FullParse,
                          Given.Statistics};
  auto Gather = [&](ArrayRef<Command> Commands, SourceTree Tree, Revision Of) {
    return OrExit(gather(shareOf(Commands, Given), Commands, Tree, Of, Setup));
  };
  const SourceTree Tree = withOverrides(vfs::getRealFileSystem(),
                                        borrowedHeaders(Setup.ResourceDir));
  Evidence Found;
  Found.Now = Gather(Whole.Commands, Tree, Revision::WorkTree);
  Found.Checks = Given.Checks;
  Found.Excludes = Given.Excludes;
  if (!Given.ConfigFile.empty())
    Found.ConfigFile = Whole.Names.relative(canonical(Given.ConfigFile));
  if (Change) {
    const GitBase Base = baseOf(Whole, Tree, *Change);
    Found.Base = Gather(Base.Commands, Base.Tree, Revision::Base);
    Found.Changed = changedFilesOf(*Change, Whole);
    Found.Generated = generatedFilesOf(*Found.Base, *Change, Whole.Names);
  }
  return Found;
}

static Status saveShard(Evidence Part, uint64_t Identity, const Options &Given,
                        const Project &Whole, const Configurations &Configs) {
  report::Report Failures;
  Failures.Root = Whole.Names.root();
  for (const Unit &Next : Part.Now.Units)
    // Only the merge can tell whether another file includes a fragment.
    if (!Next.Failure.empty() && !mayBeFragment(Next))
      Failures.Entries.push_back(failureOf(Next));
  const size_t Failed = Failures.Entries.size(),
               Count = Part.Now.Units.size() - Failed;
  OrExit(writeShard(std::move(Part), Identity, Given, Whole, Configs));
  foldFailures(Failures);
  errs().enable_colors(false);
  for (const report::Entry &Item : Failures.Entries)
    writeEntry(Failures, Item, canonical("."), errs());
  errs() << "Shard " << Given.Shard << '/' << Given.Shards << ": " << Count
         << " parsed, " << Failed << " failed.\n";
  return Failures.Entries.empty() ? Clean : Trouble;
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
    Options AsGathered;
    AsGathered.Checks = Whole.Checks + "," + Given.Checks;
    if (!Whole.ConfigFile.empty())
      AsGathered.ConfigFile = Names.absolute(Whole.ConfigFile);
    append_range(Whole.Excludes, Given.Excludes);
    Configurations Configs(AsGathered, Whole.Now.Tree);
    return conclude(std::move(Whole), Known, Given, Names, Configs);
  }

  Configurations Configs(Given);
  Project Whole = OrExit(loadProject(Given, Configs));
  std::optional<GitChange> Change;
  if (!Given.DiffBase.empty()) {
    Change =
        OrExit(readChange(Given.DiffBase, Whole.Names.root(), Whole.BuildDir));
    OrExit(addUnlistedSources(Whole, *Change, Configs));
  }
  openSystemFolders(Whole,
                    Change ? Change->paths() : std::vector<std::string>());
  Evidence Found = gatherEvidence(Given, Whole, Change);
  if (Given.Shards == 0)
    return conclude(std::move(Found), Known, Given, Whole.Names, Configs);
  return saveShard(std::move(Found),
                   identityOf(Whole, Given, Change ? Change->Commit : ""),
                   Given, Whole, Configs);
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
