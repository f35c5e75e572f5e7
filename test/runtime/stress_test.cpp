// Random programs that use every construct at once. Their data is not atomic,
// so ThreadSanitizer also checks that forks and joins order memory.
#include "support.hpp"

#include <algorithm>
#include <random>
#include <vector>

namespace {

using namespace support;

enum class construct : std::uint8_t {
  fork_and_join,
  joins_out_of_order,
  invoke_all,
  task_group,
  loop,
  reduce,
  managed_block,
  other_pool,
  count
};

/// A tree of tasks. A plain walk says what the outcome must be.
struct node {
  node(std::mt19937 &random, int depth, unsigned trouble_in_1000)
      : runs_children(
            static_cast<construct>(random() % unsigned(construct::count))),
        throws(random() % 1000 < trouble_in_1000),
        stops(random() % 1000 < trouble_in_1000), pause(random() % 256) {
    const bool is_leaf = depth == 0 || random() % 8 == 0;
    const bool is_pair = runs_children <= construct::invoke_all;
    for (auto left = is_leaf   ? 0
                     : is_pair ? 2
                               : 1 + random() % 4;
         left != 0; --left)
      children.emplace_back(random, depth - 1, trouble_in_1000);
  }

  construct runs_children;
  bool throws;
  bool stops; // Asks for its siblings to be cancelled.
  unsigned pause;
  std::vector<node> children;

  int input = 0; // Written by the parent before the fork.
  int runs = 0;
  bool failed = false;
  bool cancelled = false;
};

class interpreter {
public:
  explicit interpreter(std::array<fj::pool, 2> &pools) : pools_(pools) {}

  /// Records how the node's children ended, then throws if the node is to.
  void run(node &self) const {
    self.runs += self.input;
    if (self.pause == 0)
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    else if (self.pause < 8)
      self.runs *= int(fib(14) / 377); // Enough forks to bias the deque.
    for (node &child : self.children)
      child.input = 1;
    try {
      if (!self.children.empty())
        run_children(self);
    } catch (const fault &) {
      self.failed = true;
    } catch (const fj::cancelled &) {
      self.cancelled = true;
    }
    for (const node &child : self.children)
      EXPECT_LE(child.runs, 1);
    if (self.throws)
      throw fault{};
  }

private:
  void run_children(node &self) const {
    std::stop_source source;
    const std::size_t size = self.children.size();
    const auto child = [&](std::size_t i) {
      if (self.children[i].stops)
        source.request_stop();
      run(self.children[i]);
      return 1;
    };
    const auto task = [&](std::size_t i) { return [&, i] { child(i); }; };
    const fj::loop_options options{.stop = source.get_token()};
    const auto loop = [&] { fj::parallel_for(0, size, child, options); };
    switch (self.runs_children) {
    case construct::fork_and_join: {
      auto second = fj::fork(task(1), source.get_token());
      child(0);
      return second.join();
    }
    case construct::joins_out_of_order: {
      auto first = fj::fork(task(0));
      auto second = fj::fork(task(1));
      first.join();
      return second.join();
    }
    case construct::invoke_all:
      return fj::invoke_all(task(0), task(1));
    case construct::task_group: {
      fj::task_group group(source.get_token());
      for (std::size_t i = 0; i < size; ++i)
        group.run(task(i));
      return group.wait();
    }
    case construct::reduce: {
      const int ran =
          fj::parallel_reduce(0, size, 0, child, std::plus<>(), options);
      EXPECT_EQ(ran, std::ssize(self.children));
      return;
    }
    case construct::managed_block:
      return fj::managed_block(loop);
    case construct::other_pool:
      return pools_[self.pause % 2].invoke(loop);
    default:
      return loop();
    }
  }

  std::array<fj::pool, 2> &pools_;
};

/// Each task ran once, or its parent was told why not.
void verify(const node &self) {
  const auto any_child = [&](auto test) {
    return std::ranges::any_of(self.children, test);
  };
  const bool threw =
      any_child([](const node &each) { return each.runs && each.throws; });
  const bool stopped =
      any_child([](const node &each) { return each.runs && each.stops; });
  const bool skipped = any_child([](const node &each) { return !each.runs; });
  EXPECT_EQ(self.runs, 1);
  EXPECT_EQ(self.failed, threw);
  EXPECT_EQ(self.cancelled, skipped && !threw);
  EXPECT_TRUE(stopped || !self.cancelled);
  for (const node &child : self.children)
    if (child.runs != 0)
      verify(child);
}

TEST(Stress, RandomProgramsRunEachTaskOnceOrReportIt) {
  std::mt19937 random(seed());
  const auto random_options = [&]() -> fj::pool_options {
    return {.parallelism = worker_counts[random() % worker_counts.size()],
            .name = random() % 3 == 0 ? "named" : "",
            .max_spares = random() % 3 * 2,
            .spare_keep_alive = std::chrono::milliseconds(random() % 2),
            .on_unobserved_exception = [](auto) {}};
  };
  for (int round = 0; round < 30; ++round) {
    std::array pools{fj::pool(random_options()), fj::pool(random_options())};
    std::vector<std::jthread> callers;
    for (auto left = 1 + random() % 3; left != 0; --left)
      callers.emplace_back([&, own_seed = random()] {
        std::mt19937 own(own_seed);
        for (int program = 0; program < 4; ++program) {
          node root(own, 6, program % 2 * 60);
          root.input = 1;
          const long thrown = fault_of([&] {
            pools[own() % 2].invoke([&] { interpreter(pools).run(root); });
          });
          EXPECT_EQ(thrown == 0, root.throws);
          verify(root);
        }
      });
  }
}

TEST(Stress, NoWakeUpIsLost) {
  std::mt19937 random(seed());
  for (const char *name : {"", "named"}) {
    fj::pool pool({.parallelism = 3, .name = name});
    for (int round = 0; round < 500; ++round) {
      const auto until = std::chrono::steady_clock::now() +
                         std::chrono::microseconds(random() % 150);
      meeting all(3);
      const auto attend = [&] { all.attend(); };
      pool.invoke([&] {
        // The forks come at about the time that the others fall asleep.
        while (std::chrono::steady_clock::now() < until) {
        }
        fj::invoke_all(attend, attend, attend);
      });
    }
    EXPECT_EQ(pool.metrics().steals, 2U * 500);
  }
}

TEST(Stress, GrownDequesPassBetweenThreads) {
  fj::pool pool(2);
  std::vector<int> values(3000);
  for (int round = 0; round < 6; ++round) {
    fj::task_group group;
    std::thread([&] {
      pool.invoke([&] {
        for (int &value : values)
          group.run([&value] { value += int(fib(3)); });
      });
    }).join();
    group.wait();
  }
  EXPECT_EQ(values, std::vector<int>(3000, 12));
}

} // namespace
