#include "workloads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace bench {
namespace {

struct onetbb_runtime {
  using range = tbb::blocked_range<std::size_t>;

  explicit onetbb_runtime(int workers)
      : limit(tbb::global_control::max_allowed_parallelism,
              static_cast<std::size_t>(workers)),
        arena(workers) {}

  void enter(auto body) { arena.execute(body); }
  void enter_tasks(auto body) { enter(body); }
  [[gnu::always_inline]] static std::uint64_t both(auto forked, auto local) {
    std::uint64_t second = 0;
    tbb::task_group group;
    group.run([&] { second = forked(); });
    const std::uint64_t first = local();
    group.wait();
    return second + first;
  }
  static void for_even(std::size_t size, auto body) {
    tbb::parallel_for(range(0, size), [&](const range &part) {
      body(part.begin(), part.end());
    });
  }
  static void for_uneven(std::size_t size, auto body) {
    tbb::parallel_for(std::size_t{0}, size, body);
  }
  static std::uint64_t sum(std::size_t size, auto body) {
    return tbb::parallel_reduce(
        range(0, size), std::uint64_t{0},
        [&](const range &part, std::uint64_t total) {
          return total + body(part.begin(), part.end());
        },
        std::plus<>());
  }

  tbb::global_control limit;
  tbb::task_arena arena;
};

} // namespace

measurement measure_onetbb(const request &asked) {
  return workloads<onetbb_runtime>(asked).measure();
}

} // namespace bench
