#include "workloads.hpp"

#include <fj/fj.hpp>

namespace bench {
namespace {

struct fj_runtime {
  explicit fj_runtime(int workers) : pool(workers) {}

  void enter(auto body) { pool.invoke(body); }
  void enter_tasks(auto body) { enter(body); }
  [[gnu::always_inline]] static std::uint64_t both(auto forked, auto local) {
    auto task = fj::fork(forked);
    const std::uint64_t first = local();
    return task.join() + first;
  }
  static void for_even(std::size_t size, auto body) {
    fj::parallel_for(0, size, body);
  }
  static void for_uneven(std::size_t size, auto body) { for_even(size, body); }
  static std::uint64_t sum(std::size_t size, auto body) {
    return fj::parallel_reduce(0, size, std::uint64_t{0}, body, std::plus<>());
  }

  fj::pool pool;
};

struct invoke_all_runtime : fj_runtime {
  using fj_runtime::fj_runtime;

  [[gnu::always_inline]] static std::uint64_t both(auto forked, auto local) {
    const auto [first, second] = fj::invoke_all(local, forked);
    return second + first;
  }
};

struct task_group_runtime : fj_runtime {
  using fj_runtime::fj_runtime;

  [[gnu::always_inline]] static std::uint64_t both(auto forked, auto local) {
    std::uint64_t second = 0;
    fj::task_group group;
    group.run([&] { second = forked(); });
    const std::uint64_t first = local();
    group.wait();
    return second + first;
  }
};

} // namespace

measurement measure_fj_invoke_all(const request &asked) {
  return workloads<invoke_all_runtime>(asked).measure_fib();
}

measurement measure_fj_task_group(const request &asked) {
  return workloads<task_group_runtime>(asked).measure_fib();
}

measurement measure_fj(const request &asked) {
  return workloads<fj_runtime>(asked).measure();
}

} // namespace bench
