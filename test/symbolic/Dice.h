// Seeded choices. test/README.md describes the two environment variables.

#ifndef FORKJOIN_TEST_SYMBOLIC_DICE_H
#define FORKJOIN_TEST_SYMBOLIC_DICE_H

#include <cstdint>
#include <cstdlib>
#include <gtest/gtest.h>
#include <random>
#include <string>

namespace forkjoin {

class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}

  /// Both ends included. A standard distribution differs between libraries.
  int64_t between(int64_t Low, int64_t High) {
    return Low + static_cast<int64_t>(Engine() % (High - Low + 1));
  }
  bool oneIn(int64_t Count) { return between(1, Count) == 1; }
  template <class List> auto among(const List &Items) {
    return Items[between(0, std::ssize(Items) - 1)];
  }

private:
  std::mt19937_64 Engine;
};

inline uint64_t numberInEnvironment(const char *Name) {
  const char *const Text = std::getenv(Name);
  return Text ? std::strtoull(Text, nullptr, 10) : 1;
}

/// Stops at the first case that fails.
template <class Case> void forRandomCases(uint64_t Usual, Case Check) {
  const uint64_t Seed = numberInEnvironment("FORKJOIN_TEST_SEED");
  const uint64_t Count = Usual * numberInEnvironment("FORKJOIN_TEST_SCALE");
  ASSERT_GT(Count, 0U) << "FORKJOIN_TEST_SCALE must be a positive number";
  Dice Roll(Seed);
  for (uint64_t At = 0; At < Count && !testing::Test::HasFailure(); ++At) {
    SCOPED_TRACE("seed " + std::to_string(Seed) + ", case " +
                 std::to_string(At));
    Check(Roll);
  }
}

} // namespace forkjoin

#endif // FORKJOIN_TEST_SYMBOLIC_DICE_H
