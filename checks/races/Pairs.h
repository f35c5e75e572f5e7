// Puts the three questions to a pair of accesses that may run together: are
// they ordered, are they kept apart, and do they overlap?

#ifndef FORKJOIN_RACES_PAIRS_H
#define FORKJOIN_RACES_PAIRS_H

#include "races/AccessIndex.h"
#include "races/Laziness.h"
#include "races/Order.h"
#include "races/Races.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace forkjoin {

/// What makes two accesses concurrent.
struct Occasion {
  const Task &Cause;
  bool AmongCopies;
  Concurrency Runs;
  /// What the kind of task has to say of a pair, if anything.
  llvm::function_ref<MaybeExcuse(const Event &, const Event &)> Excuses =
      nullptr;
};

class PairJudge {
public:
  PairJudge(const Trace &Run, const RaceQuery &Query, RaceSearch &Result)
      : Run(Run), Query(Query), Result(Result), Ordered(Run) {}

  /// The accesses of \p Firsts are in the occasion's task.
  void judge(llvm::ArrayRef<const Event *> Firsts,
             llvm::ArrayRef<const Event *> Seconds, const Occasion &Both);

  Paths PathOf;

private:
  MaybeExcuse excuseForAll(const Event &First, const Event &Second,
                           llvm::ArrayRef<IndexPair> Pairs,
                           const Occasion &Both);
  MaybeExcuse excuseFor(const Event &Write, const Event &Other,
                        const Occasion &Both);
  MaybeExcuse judge(const Event &First, const Event &Second,
                    llvm::ArrayRef<IndexPair> Pairs, const Occasion &Both);
  bool keepsElementsInPlace(const Event &Growth, const Event &Other) const;
  bool isAsked(const Event *Access) const {
    return Query.IsAsked && Query.IsAsked(*Access);
  }
  void noteGap(Gap Stop, const Task &Of);

  const Trace &Run;
  Laziness Lazy{Run};
  llvm::DenseMap<const Task *, unsigned> PairsJudged;
  const RaceQuery &Query;
  RaceSearch &Result;
  Order Ordered;
  llvm::SmallPtrSet<const Event *, 8> Racing;
  std::map<const Task *, Keys> KeysOf;
  /// The steps left for each array in each task.
  llvm::DenseMap<std::pair<const Task *, uint64_t>, int64_t> Budgets;
  llvm::DenseSet<std::pair<const Task *, const Event *>> Funded;
};

} // namespace forkjoin

#endif // FORKJOIN_RACES_PAIRS_H
