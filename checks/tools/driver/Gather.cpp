#include "tools/driver/Gather.h"
#include "facts/Serialize.h"
#include "model/ModelFile.h"
#include "tools/driver/Console.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Modules.h"
#include "tools/driver/PrefixPlan.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <set>

using namespace llvm;

namespace forkjoin::driver {

namespace {

struct SurveyReply {
  Survey Seen;
  std::string SavedInputs;
};

struct ParseReply {
  bool Failed = false;
  CacheEntry Entry;
};

struct Job {
  const Command *What = nullptr;
  uint64_t Key = 0;
  std::shared_ptr<const Model> Libraries;
  /// From the survey, which reads the headers that a prefix then stands for.
  uint64_t UserTokens = 0, SystemTokens = 0;
  StringRef SavedInputs;
  const Prefix *Shared = nullptr;
  bool TakesShortcuts = false;
  StringRef SavedUnit;
};

class Gatherer {
public:
  Gatherer(ArrayRef<Command> All, SourceTree Tree, Revision Of,
           const GatherSetup &Setup)
      : Of(Of), Setup(Setup), Imported(All, *Tree) {
    Result.Tree = std::move(Tree);
  }

  Expected<Snapshot> run(ArrayRef<Command> Commands) {
    if (Error Failure = consultCache(Commands))
      return Failure;
    if (Error Failure = compileModules())
      return Failure;
    if (Setup.TakesShortcuts && Pending.size() >= FewestSharers) {
      if (Error Failure = surveyPending())
        return Failure;
      if (Error Failure = buildPrefixes())
        return Failure;
    }
    // A file that fails with shortcuts comes round again without them.
    while (!Pending.empty())
      if (Error Failure = parsePending())
        return Failure;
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
      Next.Key = keyOf(What, Setup.Names, Setup.ResourceDir);
      for (const Command *Module : Imported.providersFor(What))
        Next.Key += keyOf(*Module, Setup.Names, Setup.ResourceDir);
      if (auto Saved = Setup.Kept.find(What, Next.Key, Now)) {
        Next.SavedUnit = StringRef(*Saved).copy(Replies);
        ++Result.Reused;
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
    auto Work = [&](size_t Index) -> std::string {
      if (!Pending[Index]->TakesShortcuts)
        return "";
      auto Tree = makeIntrusiveRefCnt<RecordingTree>(Result.Tree);
      auto Seen = survey(compilationOf(*Pending[Index], Tree));
      if (!Seen)
        return "";
      return save(
          SurveyReply{std::move(*Seen), save(Tree->observations(Setup.Names))});
    };
    auto Done = [&](size_t Index, const Outcome &Ended) {
      auto Reply = load<SurveyReply>(Ended.Result);
      if (!Reply)
        return;
      Planner.add(Index, Reply->Seen);
      Pending[Index]->UserTokens = Reply->Seen.UserTokens;
      for (const SystemHeader &Header : Reply->Seen.Headers)
        Pending[Index]->SystemTokens += Header.Tokens;
      Pending[Index]->SavedInputs = StringRef(Reply->SavedInputs).copy(Replies);
    };
    return runEach("Reading includes", Pending.size(), Setup.Within, Work,
                   Done);
  }

  Error buildPrefixes() {
    const std::vector<PlannedPrefix> Plans = Planner.plan();
    std::vector<ScratchFile> Outputs;
    if (Error Failure = ScratchFile::create(Plans.size()).moveInto(Outputs))
      return Failure;
    auto Work = [&](size_t Index) -> std::string {
      const PlannedPrefix &Plan = Plans[Index];
      Outputs[Index].captureOutput();
      auto Built =
          precompile(compilationOf(*Pending[Plan.Builder], Result.Tree),
                     Plan.Source, Plan.Macros);
      return Built ? save(*Built) : "";
    };
    auto Done = [&](size_t Index, const Outcome &Ended) {
      const auto Built = load<Survey>(Ended.Result);
      auto Bytes = expectedToOptional(Outputs[Index].read());
      if (!Built || !Bytes)
        return;
      const Prefix &Made = Prefixes.emplace_back(Prefix{
          Plans[Index].Source, *Buffers.emplace_back(std::move(*Bytes))});
      for (const size_t User : Planner.usersOf(Plans[Index], *Built)) {
        const Prefix *&Shared = Pending[User]->Shared;
        if (!Shared || Shared->Precompiled.getBufferSize() <
                           Made.Precompiled.getBufferSize())
          Shared = &Made;
      }
    };
    return runEach("Precompiling headers", Plans.size(), Setup.Within, Work,
                   Done);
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
    Unit Made = Next.Shared ? parseAfter(*Next.Shared, Next.UserTokens, How,
                                         *Next.Libraries)
                            : parse(How, *Next.Libraries);
    std::vector<Observation> Inputs = Tree->observations(Setup.Names);
    if (Next.Shared)
      append_range(Inputs, *load<std::vector<Observation>>(Next.SavedInputs));
    append_range(Inputs, Imported.inputsFor(*Next.What));
    Made.Reads = readsOf(*Next.What, Inputs);
    return save(ParseReply{!Made.Failure.empty(),
                           {Next.Key, save(Inputs), save(Made)}});
  }

  /// A full disk costs the next run time, and this one nothing.
  void keep(const Job &Done, const CacheEntry &Entry) {
    Error Failure = Setup.Kept.store(*Done.What, Of, Entry);
    if (Failure && !std::exchange(HasWarned, true))
      printWarning(toString(std::move(Failure)));
    consumeError(std::move(Failure));
  }

  Error parsePending() {
    std::vector<Job *> Round = std::exchange(Pending, {});
    // A long parse that started last would leave the other cores idle.
    sort(Round, [](const Job *A, const Job *B) {
      return A->SystemTokens > B->SystemTokens;
    });
    auto Work = [&](size_t Index) { return parseInChild(*Round[Index]); };
    auto Done = [&](size_t Index, const Outcome &Ended) {
      Job &Next = *Round[Index];
      std::optional<ParseReply> Reply = load<ParseReply>(Ended.Result);
      if (!Reply) {
        Unit Lost;
        Lost.Failure =
            Ended.Failure.empty() ? "the parser gave no answer" : Ended.Failure;
        Reply = {true, {0, "", save(Lost)}};
      }
      if (Reply->Failed && Next.TakesShortcuts && !Ended.TimedOut) {
        Next.Shared = nullptr;
        Next.TakesShortcuts = false;
        ++Result.Retried;
        Pending.push_back(&Next);
        return;
      }
      ++(Next.Shared ? Result.AfterPrefix : Result.Alone);
      if (!Reply->Failed)
        keep(Next, Reply->Entry);
      Next.SavedUnit = StringRef(Reply->Entry.Unit).copy(Replies);
    };
    return runEach(Of == Revision::Base ? "Parsing the base" : "Parsing",
                   Round.size(), Setup.Within, Work, Done);
  }

  const Revision Of;
  const GatherSetup &Setup;
  Modules Imported;
  Snapshot Result;
  /// Holds what the jobs have saved.
  SharedArena Replies;
  std::deque<Job> Jobs;
  std::vector<Job *> Pending;
  bool HasWarned = false;
  PrefixPlanner Planner;
  std::deque<Prefix> Prefixes;
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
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
