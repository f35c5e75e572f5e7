#include "support.hpp"

#include "barrier.hpp"

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

namespace {

using fj::detail::job;

/// Drives a deque's owner side as the scheduler does.
struct owned_deque : fj::detail::deque {
  owned_deque() : deque(fj::detail::enable_process_barrier()) {}

  void give(job &pushed) {
    if (!push(pushed, bottom())) {
      ASSERT_TRUE(make_room());
    }
  }

  job *take() {
    job *const found = newest();
    if (begin_pop(bottom() - 1))
      return found;
    const bool won = finish_pop();
    if (try_bias()) {
      ++times_biased;
      EXPECT_TRUE(make_room());
    }
    return won ? found : nullptr;
  }

  int times_biased = 0;
};

TEST(Deque, AgreesWithAStandardDeque) {
  std::mt19937 random(support::seed());
  std::vector<job> jobs(60'000);
  owned_deque tested;
  std::deque<job *> oracle;
  for (std::size_t step = 0; step < jobs.size(); ++step) {
    // Phases of growing and shrinking, with thieves and without.
    const unsigned pushes = step / 5000 % 2 == 0 ? 65 : 35;
    const unsigned steals = step / 1500 % 2 == 0 ? 10 : 0;
    const auto roll = random() % 100;
    if (roll < pushes) {
      tested.give(jobs[step]);
      oracle.push_back(&jobs[step]);
    } else if (oracle.empty()) {
      ASSERT_EQ(roll % 2 == 0 ? tested.take() : tested.steal(), nullptr);
    } else if (roll < pushes + steals) {
      ASSERT_EQ(tested.steal(), oracle.front());
      oracle.pop_front();
    } else {
      ASSERT_EQ(tested.take(), oracle.back());
      oracle.pop_back();
    }
    ASSERT_EQ(tested.size(), oracle.size());
  }
  EXPECT_EQ(tested.times_biased > 0, fj::detail::enable_process_barrier());
}

TEST(Deque, GivesEachJobToExactlyOneThread) {
  std::mt19937 random(support::seed());
  std::vector<job> jobs(300'000);
  std::vector<std::atomic<int>> takers(jobs.size());
  const auto count = [&](const job *taken) {
    if (taken != nullptr)
      ++takers[taken - jobs.data()];
  };
  owned_deque tested;
  {
    // Thieves come in bursts, so that the bias is taken and revoked often.
    const auto thieve = [&](const std::stop_token &stop) {
      while (!stop.stop_requested()) {
        for (int attempt = 0; attempt < 20; ++attempt)
          count(tested.steal());
        std::this_thread::sleep_for(std::chrono::microseconds(20));
      }
    };
    const std::array thieves{std::jthread(thieve), std::jthread(thieve)};
    for (std::size_t next = 0; next < jobs.size();) {
      const std::size_t burst = random() % 1000 == 0 ? 600 : 1 + random() % 3;
      for (std::size_t i = 0; i < burst && next < jobs.size(); ++i)
        tested.give(jobs[next++]);
      for (std::size_t i = 0; i < burst; ++i)
        count(tested.take());
    }
  }
  EXPECT_EQ(std::count(takers.begin(), takers.end(), 1), std::ssize(jobs));
}

} // namespace
