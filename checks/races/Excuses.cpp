#include "races/Excuses.h"

namespace forkjoin {

llvm::ArrayRef<ExcuseText> allExcuses() {
  static constexpr ExcuseText All[] = {
      {"barrier", "a barrier lies between them"},
      {"one-thread", "one thread of the team makes both"},
      {"lane-order", "the lanes of a simd loop keep the order of the two"},
      {"signal",
       "one comes before a signal, and the other after the wait that it ends"},
      {"unseen-signal",
       "one comes after a wait that only code out of sight can end"},
      {"one-worker", "both run on a pool of one thread"},
      {"runs-once", "one runs once, before any other run goes on"},
      {"initialised-once",
       "the first run to take a lock fills what all read after it"},
      {"filled-before",
       "the write fills a cache that was filled before the fork"},
      {"atomic", "both are atomic"},
      {"common-lock", "both hold a lock that may be the same"},
      {"won-race", "both come after winning a race on one atomic"},
      {"callers-lock", "every caller holds the lock that the other holds"},
      {"unseen-lock",
       "code out of sight may take the lock that the other holds"},
      {"copy-in-and-out",
       "a construct copies the variable in before it writes it back"},
      {"thread-safe", "one is in a class that is declared thread-safe"},
      {"opposite-tests",
       "they lie on different sides of a test on which all runs agree"},
      {"owner-test", "a test may give the place to one run alone"},
      {"own-elements", "each run keeps to elements of its own"},
      {"index-from-data",
       "the index comes from data, and nothing shows that it repeats"},
      {"no-witness", "no two runs were found whose indices are equal"},
      {"pivot",
       "only one iteration could collide, and data decide whether it writes"},
      {"elements-stay", "the container grows without moving its elements"},
      {"sentinel", "the index marks a path that the program does not take"},
      {"orphaned-loop",
       "each thread calls the function around the loop with data of its own"},
      {"second-guess", "it takes one guess at a call's target inside another, "
                       "and is no update"},
  };
  static_assert(std::size(All) == static_cast<size_t>(Excuse::SecondGuess) + 1);
  return All;
}

} // namespace forkjoin
