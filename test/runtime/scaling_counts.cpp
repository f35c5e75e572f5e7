// Counts what the scheduler does in a pool of 4 and in one of 256, and fails if
// the larger costs more. The library calls back at each basic block, and its
// system calls are wrapped, so the counts do not depend on the machine's speed.
#include "support.hpp"

#include <algorithm>
#include <future>
#include <linux/futex.h>
#include <mutex>
#include <sys/syscall.h>
#include <utility>
#include <vector>

namespace {

class samples {
public:
  void add(long blocks) {
    const std::scoped_lock lock(mutex_);
    values_.push_back(blocks);
  }

  /// Also starts afresh. 0 if there are none.
  long take_median() {
    const std::scoped_lock lock(mutex_);
    std::vector<long> values = std::exchange(values_, {});
    std::ranges::sort(values);
    return values.empty() ? 0 : values[values.size() / 2];
  }

private:
  std::mutex mutex_;
  std::vector<long> values_;
};

thread_local long blocks = 0; // Since the last yield or sleep.
thread_local bool yielded = false;
samples failed_steals, wakings, wakes, sleeps;
std::atomic<int> sleepers{0};
std::atomic<long> barriers{0};

} // namespace

extern "C" void __sanitizer_cov_trace_pc() { ++blocks; }

// An idle worker tries to steal once between two yields.
extern "C" int __wrap_sched_yield() {
  const long since = std::exchange(blocks, 0);
  if (std::exchange(yielded, true))
    failed_steals.add(since);
  return 0;
}

extern "C" long __real_syscall(long number, ...);
extern "C" long __wrap_syscall(long number, long address, long operation,
                               long value, long timeout, long, long mask) {
  const auto is_futex = [&](int wanted) {
    return number == SYS_futex && int(operation) == wanted;
  };
  const bool waits = is_futex(FUTEX_WAIT_BITSET_PRIVATE);
  barriers += number == SYS_membarrier;
  if (waits && std::exchange(yielded, false))
    sleeps.add(blocks);
  sleepers += waits;
  const long result =
      __real_syscall(number, address, operation, value, timeout, 0L, mask);
  // The waker does this for a sleeper, which may not run for a while.
  if (is_futex(FUTEX_WAKE_PRIVATE))
    sleepers -= int(result);
  if (waits) {
    sleepers -= result != 0;
    blocks = 0;
  }
  return result;
}

namespace {

constexpr std::array rows{"A failed steal", "A fork that wakes a worker",
                          "From that wake-up to the stolen task",
                          "Falling asleep", "Calls of membarrier in 25 rounds"};
using column = std::array<long, rows.size()>;

/// All but three workers are busy, or else asleep, while the root forks.
column measure(int workers, bool others_busy) {
  const int busy = others_busy ? workers - 3 : 0;
  sleepers = 0;
  fj::pool pool(workers);
  return pool.invoke([&] {
    const auto settle = [&] {
      support::await([&] { return sleepers == workers - busy; });
    };
    std::promise<void> release;
    const std::shared_future released = release.get_future().share();
    std::atomic<int> held{0};
    fj::task_group group;
    for (int i = 0; i < busy; ++i)
      group.run([&, released] {
        ++held;
        released.wait();
      });
    support::await([&] { return held == busy; });
    settle();
    failed_steals.take_median();
    sleeps.take_median();
    barriers = 0;

    for (int round = 0; round < 25; ++round) {
      support::gate stolen;
      blocks = 0;
      auto task = fj::fork([&] {
        wakes.add(blocks);
        stolen.open();
      });
      wakings.add(blocks);
      stolen.pass();
      settle();
      task.join();
    }
    const column counts{failed_steals.take_median(), wakings.take_median(),
                        wakes.take_median(), sleeps.take_median(), barriers};
    release.set_value();
    return counts;
  });
}

} // namespace

int main() {
  const std::array columns{measure(4, false), measure(256, false),
                           measure(4, true), measure(256, true)};
  bool flat = true;
  std::puts("| Basic blocks | 4, asleep | 256, asleep | 4, busy | 256, busy |\n"
            "| --- | --- | --- | --- | --- |");
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::printf("| %s |", rows[row]);
    for (const column &each : columns)
      std::printf(" %ld |", each[row]);
    std::puts("");
    for (const std::size_t small : {0, 2}) {
      const long few = columns[small][row];
      const long many = columns[small + 1][row];
      // Races between two woken workers move the counts a little.
      flat &= row + 1 == rows.size()
                  ? few <= 1 && many <= 1
                  : few != 0 && many != 0 && 2 * many <= 3 * few;
    }
  }
  return flat ? EXIT_SUCCESS : EXIT_FAILURE;
}
