// forkjoin-tidy: gathers facts, judges them, applies the gate, and reports.

#include "report/Formats.h"
#include "tools/driver/Gate.h"
#include "tools/driver/GitBase.h"
#include "tools/driver/Installation.h"
#include "tools/driver/Judge.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace forkjoin::driver {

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
    // Most files are the same in the base, and need not be parsed twice.
    return Given.DiffBase.empty() ? Cache() : Cache::inMemory();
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
  Cache Kept = openCache(Given, Whole);
  const GatherSetup Setup{Whole.Names,
                          OrExit(findResourceDir()),
                          Kept,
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
                        const Workspace &Names, const Configurations &Configs) {
  report::Report Failures;
  Failures.Root = Names.root();
  for (const Unit &Next : Part.Now.Units)
    if (!Next.Failure.empty())
      Failures.Entries.push_back(failureOf(Next));
  const size_t Count = Part.Now.Units.size() - Failures.Entries.size();
  OrExit(writeShard(std::move(Part), Identity, Given, Names, Configs));
  for (const report::Entry &Item : Failures.Entries)
    writeEntry(Failures, Item, canonical("."), errs());
  errs() << "Shard " << Given.Shard << '/' << Given.Shards << ": " << Count
         << " parsed, " << Failures.Entries.size() << " failed.\n";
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
    Whole.Checks += "," + Given.Checks;
    append_range(Whole.Excludes, Given.Excludes);
    Configurations Configs(Whole.Checks, Whole.Now.Tree);
    return conclude(std::move(Whole), Known, Given, Names, Configs);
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
    return conclude(std::move(Found), Known, Given, Whole.Names, Configs);
  return saveShard(std::move(Found),
                   identityOf(Whole, Given, Base ? Base->Commit : ""), Given,
                   Whole.Names, Configs);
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
