#include "tools/driver/Gather.h"
#include "facts/Serialize.h"
#include "model/ModelFile.h"
#include "tools/driver/CacheIndex.h"
#include "tools/driver/Console.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Modules.h"
#include "tools/driver/PrefixPlan.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;

namespace forkjoin::driver {

namespace {

struct SurveyReply {
  Survey Seen;
  std::string SavedInputs;
};

struct ParseReply {
  std::string Failure;
  CacheEntry Entry;
};

struct Job {
  const Command *What = nullptr;
  uint64_t Key = 0;
  std::shared_ptr<const Model> Libraries;
  /// From the survey, which reads the headers that a prefix then stands for.
  StringRef SavedSurvey, SavedInputs;
  uint64_t Cost = 0;
  const Prefix *Shared = nullptr;
  bool TakesShortcuts = false, HasFailed = false;
  /// The latest reason for it to take fewer; empty if there is none.
  std::string Setback;
  /// Other commands for its file, which differ in nothing that the file uses.
  std::vector<Job *> Twins;
  StringRef SavedUnit;
};

/// How the units came about.
struct Tally {
  size_t Reused = 0, AfterPrefix = 0, Alone = 0, Retried = 0;
  size_t AfterOwnHeaders = 0, Skipped = 0;
};

class Gatherer {
public:
  Gatherer(ArrayRef<Command> All, SourceTree Tree, Revision Of,
           const GatherSetup &Setup)
      : Of(Of), Setup(Setup), Imported(All, *Tree) {
    Result.Tree = std::move(Tree);
    Result.Of = Of;
    Result.Kept = Setup.Kept;
    Result.PrintsStatistics = Setup.PrintsStatistics;
  }

  Expected<Snapshot> run(ArrayRef<Command> Commands) {
    if (Error Failure = consultCache(Commands))
      return Failure;
    if (Error Failure = compileModules())
      return Failure;
    if (Setup.TakesShortcuts && Pending.size() >= FewestSharers) {
      if (Error Failure = surveyPending())
        return Failure;
      // A file that the project's headers do not suit may share the system's.
      for (const bool WithOwnHeaders : {true, false})
        if (Error Failure = parseAfterPrefixes(WithOwnHeaders))
          return Failure;
    }
    // A file that fails with shortcuts comes round again without them.
    while (!Pending.empty())
      if (Error Failure = parseAll(std::exchange(Pending, {})))
        return Failure;
    if (Setup.PrintsStatistics)
      printStatistics();
    for (Job &Done : Jobs) {
      std::optional<Unit> Loaded = load<Unit>(Done.SavedUnit);
      if (!Loaded)
        return createStringError("lost the facts of '" + Done.What->Path + "'");
      Loaded->Path = Done.What->Path;
      Loaded->Variant = Done.What->Variant;
      // A module is read by its users, but is no fragment of theirs.
      Loaded->IsBorrowed =
          Done.What->IsBorrowed && !Imported.involves(*Done.What);
      Result.Units.push_back(std::move(*Loaded));
    }
    std::vector<uint64_t> Keys;
    for (const Job &Done : Jobs)
      Keys.push_back(Done.Key);
    updateIndex(Result, Commands, Keys, Setup.Names);
    return std::move(Result);
  }

private:
  Compilation compilationOf(const Job &Next, SourceTree Tree) const {
    return {*Next.What,          Setup.Names,
            Setup.ResourceDir,   std::move(Tree),
            Next.TakesShortcuts, Imported.compiledFor(*Next.What)};
  }

  Error compileModules() {
    std::vector<const Command *> Users;
    for (const Job *Next : Pending)
      Users.push_back(Next->What);
    return Imported.compile(Users, Setup.Within, [&](const Command &Module) {
      Job Plain;
      Plain.What = &Module;
      return compilationOf(Plain, Result.Tree);
    });
  }

  Error consultCache(ArrayRef<Command> Commands) {
    ObservationChecker Now(Result.Tree, Setup.Names);
    std::map<const Configuration *, std::shared_ptr<const Model>> Models;
    for (const Command &What : Commands) {
      Job &Next = Jobs.emplace_back();
      Next.What = &What;
      Next.TakesShortcuts = Setup.TakesShortcuts && !Imported.involves(What);
      Next.Setback = !Setup.TakesShortcuts  ? "--full-parse is given"
                     : !Next.TakesShortcuts ? "C++ modules are involved"
                                            : "few files needed parsing";
      Next.Key = keyOf(What, Setup.Names, Setup.ResourceDir);
      for (const Command *Module : Imported.providersFor(What))
        Next.Key += keyOf(*Module, Setup.Names, Setup.ResourceDir);
      if (auto Saved = Setup.Kept.find(What, Next.Key, Now)) {
        Next.SavedUnit = StringRef(*Saved).copy(Replies);
        Next.Setback.clear();
        ++Counts.Reused;
        continue;
      }
      std::shared_ptr<const Model> &Libraries = Models[What.Config];
      if (!Libraries)
        if (Error Failure = loadModel(What.Config->Values.ModelFiles,
                                      Setup.Names.absolute(What.Path))
                                .moveInto(Libraries))
          return Failure;
      Next.Libraries = Libraries;
      Pending.push_back(&Next);
    }
    return Error::success();
  }

  Error surveyPending() {
    Surveyed = std::exchange(Pending, {});
    auto Work = [&](size_t Index) -> std::string {
      if (!Surveyed[Index]->TakesShortcuts)
        return "";
      auto Tree = makeIntrusiveRefCnt<RecordingTree>(Result.Tree);
      auto Seen = survey(compilationOf(*Surveyed[Index], Tree));
      if (!Seen)
        return "";
      return save(
          SurveyReply{std::move(*Seen), save(Tree->observations(Setup.Names))});
    };
    std::map<std::tuple<StringRef, uint64_t, uint64_t, uint64_t>, Job *> Firsts;
    auto Done = [&](size_t Index, const Outcome &Ended) {
      Job &Next = *Surveyed[Index];
      auto Reply = load<SurveyReply>(Ended.Result);
      if (!Reply) {
        if (std::exchange(Next.TakesShortcuts, false))
          Next.Setback = "the preprocessor fails";
        Pending.push_back(&Next);
        return;
      }
      Survey &Seen = Reply->Seen;
      Next.SavedInputs = StringRef(Reply->SavedInputs).copy(Replies);
      Job *&First = Firsts[{Next.What->Path, Seen.Dialect, Seen.UserTokens,
                            Seen.SystemHeaders}];
      if (First) {
        Next.Setback.clear();
        First->Twins.push_back(&Next);
        return;
      }
      Pending.push_back(First = &Next);
      Next.Setback = "too few files begin with the same headers and flags";
      Planner.add(Index, Seen);
      for (const SurveyedHeader &Header : std::exchange(Seen.Headers, {}))
        Next.Cost += Header.Cost;
      Next.SavedSurvey = StringRef(save(Seen)).copy(Replies);
    };
    return runEach("Reading includes", Surveyed.size(), Setup.Within, Work,
                   Done);
  }

  /// Leaves pending the files that no prefix has served.
  Error parseAfterPrefixes(bool WithOwnHeaders) {
    const DenseSet<const Job *> IsPending(Pending.begin(), Pending.end());
    std::vector<size_t> Among;
    for (const auto [Index, Next] : enumerate(Surveyed))
      if (Next->TakesShortcuts && IsPending.contains(Next))
        Among.push_back(Index);
    const std::vector<PlannedPrefix> Plans =
        Planner.plan(Among, WithOwnHeaders);
    std::vector<ScratchFile> Outputs;
    if (Error Failure = ScratchFile::create(Plans.size()).moveInto(Outputs))
      return Failure;
    auto Work = [&](size_t Index) -> std::string {
      const PlannedPrefix &Plan = Plans[Index];
      Outputs[Index].captureOutput();
      auto Built =
          precompile(compilationOf(*Surveyed[Plan.Builder], Result.Tree), Plan);
      return Built ? save(*Built) : "";
    };
    std::deque<Prefix> Prefixes;
    std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
    auto Done = [&](size_t Index, const Outcome &Ended) {
      auto Built = load<PrefixContents>(Ended.Result);
      auto Bytes = expectedToOptional(Outputs[Index].read());
      const std::vector<size_t> Users =
          Built && Bytes ? Planner.usersOf(Plans[Index], Built->Seen)
                         : std::vector<size_t>();
      if (Users.empty()) {
        Surveyed[Plans[Index].Builder]->Setback =
            Built ? "the headers mean something else by themselves"
                  : "the headers do not compile by themselves";
        return;
      }
      const Prefix &Made = Prefixes.emplace_back(
          Prefix{Plans[Index].Source, *Buffers.emplace_back(std::move(*Bytes)),
                 std::move(*Built)});
      for (const size_t User : Users) {
        const Prefix *&Shared = Surveyed[User]->Shared;
        if (std::ranges::binary_search(Among, User) &&
            (!Shared || Shared->Precompiled.getBufferSize() <
                            Made.Precompiled.getBufferSize()))
          Shared = &Made;
      }
    };
    if (Error Failure = runEach("Precompiling headers", Plans.size(),
                                Setup.Within, Work, Done))
      return Failure;
    std::vector<Job *> Served;
    for (Job *Next : std::exchange(Pending, {}))
      (Next->Shared ? Served : Pending).push_back(Next);
    return parseAll(std::move(Served));
  }

  std::vector<std::string> readsOf(const Command &What,
                                   ArrayRef<Observation> Inputs) const {
    const Workspace &Names = Setup.Names;
    std::set<std::string> Reads = {
        Names.relative(realPathIn(*Result.Tree, What.File))};
    for (const Observation &Seen : Inputs) {
      if (Seen.Asked != Observation::Contents || Seen.Answer == 0)
        continue;
      std::string Name =
          Names.relative(realPathIn(*Result.Tree, Names.absolute(Seen.Path)));
      if (sys::path::is_relative(Name))
        Reads.insert(std::move(Name));
    }
    return {Reads.begin(), Reads.end()};
  }

  std::string parseInChild(const Job &Next) const {
    auto Tree = makeIntrusiveRefCnt<RecordingTree>(Result.Tree);
    const Compilation How = compilationOf(Next, Tree);
    Unit Made = Next.Shared
                    ? parseAfter(*Next.Shared, *load<Survey>(Next.SavedSurvey),
                                 How, *Next.Libraries)
                    : parse(How, *Next.Libraries);
    std::vector<Observation> Inputs = Tree->observations(Setup.Names);
    if (Next.Shared)
      append_range(Inputs, *load<std::vector<Observation>>(Next.SavedInputs));
    append_range(Inputs, Imported.inputsFor(*Next.What));
    Made.Reads = readsOf(*Next.What, Inputs);
    return save(ParseReply{Made.Errors.empty() ? Made.Failure
                                               : Made.Errors.front().Message,
                           {Next.Key, save(Inputs), save(Made)}});
  }

  /// A full disk costs the next run time, and this one nothing.
  void keep(const Job &Done, const CacheEntry &Entry) {
    Error Failure = Setup.Kept.store(*Done.What, Of, Entry);
    if (Failure && !std::exchange(HasWarned, true))
      printWarning(toString(std::move(Failure)));
    consumeError(std::move(Failure));
  }

  void finish(Job &Done, ParseReply Reply) {
    Done.SavedUnit = StringRef(Reply.Entry.Unit).copy(Replies);
    if (Reply.Failure.empty())
      keep(Done, Reply.Entry);
    for (Job *Twin : Done.Twins) {
      ++Counts.Skipped;
      Unit Same = *load<Unit>(Done.SavedUnit);
      Same.Reads = readsOf(*Twin->What,
                           *load<std::vector<Observation>>(Twin->SavedInputs));
      Reply.Entry = {Twin->Key, Twin->SavedInputs.str(), save(Same)};
      finish(*Twin, Reply);
    }
  }

  Error parseAll(std::vector<Job *> Round) {
    // A long parse that started last would leave the other cores idle.
    sort(Round, [](const Job *A, const Job *B) { return A->Cost > B->Cost; });
    auto Work = [&](size_t Index) { return parseInChild(*Round[Index]); };
    auto Done = [&](size_t Index, const Outcome &Ended) {
      Job &Next = *Round[Index];
      const Prefix *const Shared = std::exchange(Next.Shared, nullptr);
      const bool HasOwnHeaders =
          Shared && !Shared->Contents.Seen.OwnHeaders.empty();
      std::optional<ParseReply> Reply = load<ParseReply>(Ended.Result);
      if (!Reply) {
        Unit Lost;
        Lost.Failure =
            Ended.Failure.empty() ? "the parser gave no answer" : Ended.Failure;
        Reply = {Lost.Failure, {0, "", save(Lost)}};
      }
      if (!Reply->Failure.empty() && Next.TakesShortcuts && !Ended.TimedOut) {
        Next.TakesShortcuts = HasOwnHeaders;
        Next.Setback = "a first try failed: " + Reply->Failure;
        Next.HasFailed = true;
        Counts.Retried += !HasOwnHeaders;
        Pending.push_back(&Next);
        return;
      }
      ++(Shared ? Counts.AfterPrefix : Counts.Alone);
      Counts.AfterOwnHeaders += HasOwnHeaders;
      if (Shared && !Next.HasFailed)
        Next.Setback.clear();
      finish(Next, std::move(*Reply));
    };
    return runEach(Of == Revision::Base ? "Parsing the base" : "Parsing",
                   Round.size(), Setup.Within, Work, Done);
  }

  void printStatistics() const {
    errs() << (Of == Revision::Base ? "Base: " : "Work tree: ") << Counts.Reused
           << " cached, " << Counts.AfterPrefix
           << " parsed after shared headers, " << Counts.Alone
           << " parsed alone, " << Counts.Retried << " retried in full.\n";
    if (Counts.AfterOwnHeaders != 0)
      errs() << "  " << Counts.AfterOwnHeaders
             << " shared the project's headers too.\n";
    if (Counts.Skipped != 0)
      errs() << "  " << Counts.Skipped
             << " skipped: another command gives the file the same code.\n";
    std::map<StringRef, std::vector<StringRef>> Setbacks;
    for (const Job &Done : Jobs)
      if (!Done.Setback.empty())
        Setbacks[Done.Setback].push_back(Done.What->Path);
    for (const auto &[Why, Paths] : Setbacks)
      errs() << "  " << Paths.size() << " missed a shortcut, '" << Paths.front()
             << (Paths.size() == 1 ? "': " : "' among them: ") << Why << ".\n";
  }

  const Revision Of;
  const GatherSetup &Setup;
  Modules Imported;
  Snapshot Result;
  /// Holds what the jobs have saved.
  SharedArena Replies;
  std::deque<Job> Jobs;
  std::vector<Job *> Pending;
  /// By the numbers that the planner knows them by.
  std::vector<Job *> Surveyed;
  Tally Counts;
  bool HasWarned = false;
  PrefixPlanner Planner;
};

} // namespace

Expected<Snapshot> gather(ArrayRef<Command> Wanted, ArrayRef<Command> All,
                          SourceTree Tree, Revision Of,
                          const GatherSetup &Setup) {
  return Gatherer(All, std::move(Tree), Of, Setup).run(Wanted);
}

bool mayBeFragment(const Unit &Parsed) {
  return Parsed.IsBorrowed ||
         (isHeaderFile(Parsed.Path) && !Parsed.Failure.empty());
}

void dropFragments(Snapshot &Whole) {
  StringSet<> Included;
  for (const Unit &Next : Whole.Units)
    for (const std::string &Path : Next.Reads)
      if (Path != Next.Path && Next.Failure.empty())
        Included.insert(Path);
  erase_if(Whole.Units, [&](const Unit &Next) {
    return mayBeFragment(Next) && Included.contains(Next.Path);
  });
}

} // namespace forkjoin::driver
