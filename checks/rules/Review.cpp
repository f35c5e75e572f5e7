#include "rules/Review.h"
#include "rules/ProgramReporter.h"
#include "rules/RootReview.h"
#include <map>
#include <set>

namespace forkjoin {
namespace {

/// Puts together what the roots have found, whatever their order.
class Merger {
public:
  Merger(const Program &Linked, std::vector<RootReview> &Roots)
      : Linked(Linked), Roots(Roots) {
    for (const RootReview &Each : Roots)
      for (const auto &[Function, Call] : Each.Answers)
        Answers.insert({pointOf(Function), Linked.locate(Call)});
  }

  std::vector<Finding> findings(const Discipline &Locks,
                                const ReviewOptions &Options);
  std::vector<TaskSite> tasks();
  std::vector<Note> incomplete();
  std::vector<Note> explanations();

private:
  SourcePoint pointOf(FunctionId Id) const {
    return Linked.locate(Linked.placeOf(Id));
  }
  /// Whether a caller of \p Root has shown what \p Call runs.
  bool isAnswered(FunctionId Root, Place Call) const {
    return Answers.contains({pointOf(Root), Linked.locate(Call)});
  }

  const Program &Linked;
  std::vector<RootReview> &Roots;
  std::set<std::pair<SourcePoint, SourcePoint>> Answers;
};

/// Several roots may reach one mistake. The one nearest to it names things as
/// the code there does.
std::vector<Finding> Merger::findings(const Discipline &Locks,
                                      const ReviewOptions &Options) {
  std::vector<std::pair<Candidate *, FunctionId>> All;
  for (RootReview &Each : Roots)
    for (Candidate &Found : Each.Found)
      if (!Found.Guess || !isAnswered(Each.Root, Found.Guess))
        All.emplace_back(&Found, Each.Root);
  ProgramReporter Whole(
      Linked, Options.SettingsOf,
      llvm::to_vector_of<const Candidate *>(llvm::make_first_range(All)));
  for (const Check &Each : allChecks())
    if (Each.RunOnProgram)
      Whole.run(Each, Locks);
  std::ranges::sort(All, {}, [&](const auto &Entry) {
    return std::tuple(Entry.first->Depth, pointOf(Entry.second),
                      Entry.second.key(), Entry.first);
  });
  for (Candidate &Found : Whole.Found)
    All.emplace_back(&Found, FunctionId());
  using Identity =
      std::tuple<SourcePoint, const Check *, SourcePoint, uint64_t>;
  std::map<Identity, size_t> Known;
  std::vector<Finding> Kept;
  for (const auto &[Found, Root] : All) {
    const auto IdentityOf = [&](uint64_t Route) {
      return Identity(Linked.locate(Found->Where), Found->From,
                      Linked.locate(Found->Cause), Route);
    };
    size_t Index = Kept.size();
    for (const uint64_t Route : Found->Routes)
      if (const auto Earlier = Known.find(IdentityOf(Route));
          Earlier != Known.end())
        Index = std::min(Index, Earlier->second);
    for (const uint64_t Route : Found->Routes)
      Known.try_emplace(IdentityOf(Route), Index);
    if (Index == Kept.size()) {
      Kept.push_back(std::move(*Found));
      continue;
    }
    for (const std::string &Alias : Found->Aliases)
      if (!llvm::is_contained(Kept[Index].Aliases, Alias))
        Kept[Index].Aliases.push_back(Alias);
  }
  std::ranges::sort(Kept, {}, [&](const Finding &Found) {
    return std::tuple(Linked.locate(Found.Where), Found.From,
                      Linked.locate(Found.Cause),
                      llvm::StringRef(Found.Subject),
                      llvm::StringRef(Found.Message), Found.Mistakes);
  });
  return Kept;
}

std::vector<TaskSite> Merger::tasks() {
  std::map<SourcePoint, TaskSite> Sites;
  for (RootReview &Each : Roots)
    for (TaskSite &Site : Each.Tasks) {
      const bool Resolved = Site.Resolved;
      Sites.try_emplace(Linked.locate(Site.Where), std::move(Site))
          .first->second.Resolved |= Resolved;
    }
  std::map<std::tuple<SourcePoint, SourcePoint, Gap::Cause>, Gap> Gaps;
  for (const RootReview &Each : Roots)
    for (const auto &[Task, Stop, CallerMayKnow] : Each.Gaps)
      if (!CallerMayKnow || !isAnswered(Each.Root, Stop.Where))
        Gaps.try_emplace(
            {Linked.locate(Task), Linked.locate(Stop.Where), Stop.Why}, Stop);
  for (const auto &[Key, Stop] : Gaps)
    if (const auto Site = Sites.find(std::get<0>(Key)); Site != Sites.end())
      Site->second.Gaps.push_back(Stop);
  std::vector<TaskSite> Sorted;
  for (auto &[Point, Site] : Sites)
    Sorted.push_back(std::move(Site));
  return Sorted;
}

std::vector<Note> Merger::incomplete() {
  std::map<SourcePoint, Note> Sorted;
  for (const RootReview &Each : Roots)
    if (!Each.Complete)
      Sorted.try_emplace(
          pointOf(Each.Root), Linked.placeOf(Each.Root),
          ("'" + Linked.nameOf(Each.Root) +
           "' could not be followed to its end, so its tasks may "
           "not all be checked")
              .str());
  const auto Notes = llvm::make_second_range(Sorted);
  return {Notes.begin(), Notes.end()};
}

std::vector<Note> Merger::explanations() {
  std::vector<Note> Kept;
  std::set<std::pair<SourcePoint, llvm::StringRef>> Seen;
  for (const RootReview &Each : Roots)
    for (const Note &Line : Each.Explanations)
      if (Seen.insert({Linked.locate(Line.Where), Line.Message}).second)
        Kept.push_back(Line);
  return Kept;
}

/// Hundreds of files may each have a copy of a header's function.
bool isCopyOfAnotherRoot(FunctionId Id, const Program &Linked,
                         const ReviewOptions &Options) {
  if (Linked.function(Id).has(OnlyCalledHere))
    return false;
  const FunctionId Original = Linked.originalOf(Id);
  return Original != Id &&
         Options.SettingsOf(Original.Unit) == Options.SettingsOf(Id.Unit);
}

std::vector<RootReview>
reviewRound(llvm::ArrayRef<FunctionId> Roots, const ReviewOptions &Options,
            llvm::function_ref<RootReview(FunctionId)> ReviewOne) {
  std::vector<RootReview> Results(Roots.size());
  std::vector<size_t> Unknown;
  for (const auto [Index, Root] : llvm::enumerate(Roots))
    if (auto Known =
            Options.Memory ? Options.Memory->recall(Root) : std::nullopt)
      Results[Index] = std::move(*Known);
    else
      Unknown.push_back(Index);
  inParallel(Unknown.size(), Options.Threads, [&](size_t Next) {
    Results[Unknown[Next]] = ReviewOne(Roots[Unknown[Next]]);
  });
  if (Options.Memory)
    for (const size_t Index : Unknown)
      Options.Memory->keep(Results[Index]);
  return Results;
}

} // namespace

Review review(const Program &Linked, const ReviewOptions &Options) {
  const CallGraph Graph(Linked);
  // A part of a program is no fair sample of how its data is guarded.
  std::optional<CallGraph> OfOnly;
  const Discipline Locks(Options.Only ? OfOnly.emplace(*Options.Only) : Graph,
                         Options.Threads, Options.GuardedBefore);
  if (Options.Memory)
    Options.Memory->open(Graph, Locks);
  Tracer Traces(Graph);
  const auto ReviewOne = [&](FunctionId Root) {
    return reviewRoot(Root, Traces, Locks, Linked, Options);
  };
  std::vector<RootReview> Roots;
  for (auto Next = Traces.nextRoots(); !Next.empty();
       Next = Traces.nextRoots()) {
    Tracer::Reaches Copies;
    for (const FunctionId Id : Next)
      if (isCopyOfAnotherRoot(Id, Linked, Options))
        Copies[Id.key()] = WasEntered;
    Traces.noteReached(Copies);
    llvm::erase_if(Next, [&](FunctionId Id) {
      return Copies.contains(Id.key()) || (Options.Only && Id.Unit);
    });
    for (RootReview &Each : reviewRound(Next, Options, ReviewOne)) {
      Tracer::Reaches Reached;
      for (const auto &[Function, How] : std::exchange(Each.Reached, {}))
        Reached[Function.key()] = How;
      Traces.noteReached(Reached);
      Roots.push_back(std::move(Each));
    }
  }
  Merger Merge(Linked, Roots);
  return {Merge.findings(Locks, Options), Merge.tasks(), Merge.incomplete(),
          Merge.explanations(), Locks.guardings()};
}

} // namespace forkjoin
