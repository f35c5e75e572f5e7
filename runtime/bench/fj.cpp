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

} // namespace

measurement measure_fj(const request &asked) {
  return workloads<fj_runtime>(asked).measure();
}

} // namespace bench
