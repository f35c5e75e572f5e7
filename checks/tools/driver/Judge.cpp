#include "tools/driver/Judge.h"
#include "incremental/ReviewCache.h"
#include "report/Fingerprint.h"
#include "tools/driver/CompileFlags.h"
#include "tools/driver/Installation.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

using report::Entry;
using report::Point;

Entry failureOf(const Unit &Failed) {
  Entry Made;
  Made.Where.Path = Failed.Path;
  Made.Message = "this file was not analysed: " + Failed.Failure;
  Made.Notes = Failed.Errors;
  return Made;
}

namespace {

/// Turns what the rules say about places in facts into entries of a report.
class Collector {
public:
  Collector(const Program &Linked, ArrayRef<const Unit *> Units,
            ArrayRef<const Configuration *> Configs, const Workspace &Names,
            const Exclusions &Excluded, vfs::FileSystem &Tree,
            report::Report &Result)
      : Linked(Linked), Units(Units), Configs(Configs), Names(Names),
        Excluded(Excluded), Tree(Tree), Result(Result) {}

  void add(const Finding &Found) {
    const Configuration &Config = *Configs[Found.Where.Unit];
    auto IsVisible = [&](Place Where) { return isVisible(Where, Config); };
    // As in clang-tidy, one note in the user's own code is enough.
    if (isExcluded(Found.Where) || isSilenced(Found.Where, *Found.From) ||
        !(IsVisible(Found.Where) || any_of(Found.Notes, [&](const Note &Step) {
            return IsVisible(Step.Where);
          })))
      return;
    Entry Made;
    Made.From = Found.From;
    Made.Severity =
        is_contained(Config.Raised, Found.From) ? Level::Error : Found.Severity;
    Made.Where = pointOf(Found.Where);
    Made.Message = Found.Message;
    Made.Function = Found.Function;
    Made.Subject = Found.Subject;
    Made.Aliases = Found.Aliases;
    Made.Cause = plainPointOf(Found.Cause);
    Made.CauseFunction = Found.CauseFunction;
    Made.Mistakes.assign(Found.Mistakes.begin(), Found.Mistakes.end());
    Made.AsNote = Found.AsNote;
    for (const Note &Step : Found.Notes)
      Made.Notes.push_back({pointOf(Step.Where), Step.Message});
    if (all_of(Found.Fix, [&](const Replacement &Part) {
          return isAsParsed(Part.Begin) && !traitsOf(Part.Begin).IsSystem;
        }))
      for (const Replacement &Part : Found.Fix)
        Made.Fix.push_back({pointOf(Part.Begin), pointOf(Part.End), Part.Text});
    Result.Entries.push_back(std::move(Made));
  }

  void add(const TaskSite &Site) {
    if (isExcluded(Site.Where))
      return;
    report::Task Made{plainPointOf(Site.Where), Site.Construct, Site.Library,
                      Site.Resolved};
    for (const Note &Step : Site.Inference)
      Made.Inference.push_back({plainPointOf(Step.Where), Step.Message});
    for (const Gap &Stop : Site.Gaps) {
      Made.Gaps.push_back({pointOf(Stop.Where), Stop.reason().str()});
      Entry &Listed = Result.Gaps.emplace_back();
      Listed.Where = Made.Gaps.back().Where;
      Listed.Message =
          "a task is followed only in part: " + Stop.reason().str();
      Listed.Subject = std::to_string(Stop.Why);
      Listed.CauseFunction = Site.Function;
      if (Stop.Where != Site.Where)
        Listed.Notes.push_back(
            {pointOf(Site.Where), "the task is started here"});
    }
    Result.Tasks.push_back(std::move(Made));
  }

  void addExplanation(const Note &Line) {
    Result.Explanations.push_back({plainPointOf(Line.Where), Line.Message});
  }

  void addGap(Place Where, StringRef Cause) {
    if (isExcluded(Where))
      return;
    Entry Made;
    Made.Where =
        Where ? pointOf(Where) : Point{Units[Where.Unit]->Path, 1, 1, 0};
    Made.Message = ("not analysed: " + Cause).str();
    if (Gaps.emplace(Made.Where, Made.Message).second)
      Result.Entries.push_back(std::move(Made));
  }

  void addFailure(const Unit &Failed) {
    Entry Made = failureOf(Failed);
    for (const report::Remark &Said : Made.Notes)
      loadSource(Said.Where.Path);
    if (Gaps.emplace(Made.Where, Made.Message).second)
      Result.Entries.push_back(std::move(Made));
  }

private:
  const FileTraits &traitsOf(Place Where) const {
    const Location &At = Linked.units()[Where.Unit].Locations[Where.Id];
    return Units[Where.Unit]->Files[At.Path];
  }

  bool isExcluded(Place Where) const {
    return Excluded.contains(Linked.locate(Where).Path);
  }

  bool isSilenced(Place Where, const Check &Which) const {
    const std::vector<Silence> &All = Units[Where.Unit]->Silences;
    const auto Found = partition_point(
        All, [&](const Silence &Next) { return Next.Where < Where.Id; });
    return Found != All.end() && Found->Where == Where.Id &&
           (Found->Checks >> (&Which - allChecks().data()) & 1);
  }

  bool isVisible(Place Where, const Configuration &Config) const {
    if (!Where || (traitsOf(Where).IsSystem && !Config.SystemHeaders))
      return false;
    const StringRef Path = Linked.locate(Where).Path;
    // A unity build includes its sources, which are still no headers.
    return Path == Units[Where.Unit]->Path || isSourceFile(Path) ||
           Config.showsHeader(Names.absolute(Path));
  }

  /// A file that was edited during the run must not be fixed by old offsets.
  bool isAsParsed(Place Where) {
    return Where &&
           xxh3_64bits(Result.textOf(pointOf(Where))) == traitsOf(Where).Hash;
  }

  Point plainPointOf(Place Where) const {
    const SourcePoint At = Linked.locate(Where);
    return {At.Path.str(), At.Line, At.Column, At.Offset};
  }

  Point pointOf(Place Where) {
    Point At = plainPointOf(Where);
    loadSource(At.Path);
    return At;
  }

  void loadSource(StringRef Path) {
    const auto [Known, IsNew] = Result.Sources.try_emplace(Path);
    if (!IsNew)
      return;
    if (const auto Text = Tree.getBufferForFile(canonical(Path, Names.root())))
      Known->second = (*Text)->getBuffer();
  }

  const Program &Linked;
  ArrayRef<const Unit *> Units;
  ArrayRef<const Configuration *> Configs;
  const Workspace &Names;
  const Exclusions &Excluded;
  vfs::FileSystem &Tree;
  report::Report &Result;
  std::set<std::pair<Point, std::string>> Gaps;
};

} // namespace

static Review reviewWithCache(const Program &Linked,
                              const ReviewOptions &Wanted, Snapshot &Parsed) {
  if (!Parsed.Kept.keepsAnything())
    return review(Linked, Wanted);
  const auto Read = [&](StringRef Name) {
    return Parsed.Kept.findShared(Name);
  };
  // A full disk costs the next run time, and this one nothing.
  const auto Write = [&](StringRef Name, StringRef Bytes) {
    consumeError(Parsed.Kept.storeShared(Name, Parsed.Of, Bytes));
  };
  ReviewCounts Counts;
  Review Found = reviewIncrementally(Linked, Wanted,
                                     {buildIdentity(), Read, Write}, Counts);
  if (Parsed.PrintsStatistics)
    errs() << (Parsed.Of == Revision::Base ? "Checks of the base: "
                                           : "Checks: ")
           << Counts.RootsReused << " functions cached, " << Counts.RootsTraced
           << " traced.\n";
  return Found;
}

Expected<report::Report> judge(Snapshot Parsed, const Workspace &Names,
                               Configurations &Configs,
                               const Exclusions &Excluded, unsigned Jobs,
                               std::set<Guarding> &Guardings,
                               const std::optional<Point> &Asked) {
  report::Report Result;
  Result.Root = Names.root();
  std::vector<FileFacts> Facts;
  std::vector<const Unit *> Units;
  std::vector<const Configuration *> UnitConfigs;
  bool HasChecks = false;
  for (Unit &Next : Parsed.Units) {
    Expected<const Configuration &> Config =
        Configs.of(canonical(Next.Path, Names.root()));
    if (!Config)
      return Config.takeError();
    HasChecks |= !Config->Values.Checks.empty();
    if (!Next.Failure.empty())
      continue;
    Result.FilesAnalysed += Units.empty() || Units.back()->Path != Next.Path;
    Facts.push_back(std::move(Next.Facts));
    Units.push_back(&Next);
    UnitConfigs.push_back(&*Config);
  }
  if (!HasChecks && !Parsed.Units.empty())
    return createStringError(
        "no check is on; see --checks and the Checks of .clang-tidy");

  const Program Linked(std::move(Facts));
  const auto SettingsOf = [&](uint32_t Index) -> const Settings & {
    return UnitConfigs[Index]->Values;
  };
  const auto IsAsked = [&](const SourcePoint &At) {
    return At.Line == Asked->Line && At.Path == Asked->Path;
  };
  ReviewOptions Wanted{SettingsOf, Jobs};
  if (Asked)
    Wanted.IsAsked = IsAsked;
  Wanted.GuardedBefore = std::move(Guardings);
  const Review Found = reviewWithCache(Linked, Wanted, Parsed);
  Guardings = Found.Guardings;
  Collector Collect(Linked, Units, UnitConfigs, Names, Excluded, *Parsed.Tree,
                    Result);
  for (const Finding &Next : Found.Findings)
    Collect.add(Next);
  for (const TaskSite &Next : Found.Tasks)
    Collect.add(Next);
  for (const Note &Next : Found.Explanations)
    Collect.addExplanation(Next);
  for (const Note &Next : Found.Incomplete)
    Collect.addGap(Next.Where, Next.Message);
  for (const auto [Index, File] : enumerate(Linked.units()))
    for (const Problem &Next : File.Problems)
      Collect.addGap({static_cast<uint32_t>(Index), Next.Where},
                     File.Strings[Next.Message]);
  for (const Unit &Next : Parsed.Units)
    if (!Next.Failure.empty())
      Collect.addFailure(Next);
  // What was not analysed comes last, where it is seen.
  auto KeyOf = [](const Entry &Item) {
    return std::tuple(!Item.From, Item.Where, Item.checkName(), Item.Cause,
                      StringRef(Item.Subject), StringRef(Item.Message));
  };
  sort(Result.Entries,
       [&](const Entry &A, const Entry &B) { return KeyOf(A) < KeyOf(B); });
  addFingerprints(Result);
  return Result;
}

} // namespace forkjoin::driver
