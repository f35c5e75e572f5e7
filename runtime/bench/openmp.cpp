#include "workloads.hpp"

#include <omp.h>

namespace bench {
namespace {

struct openmp_runtime {
  explicit openmp_runtime(int workers) { omp_set_num_threads(workers); }

  static void enter(auto body) { body(); }
  static void enter_tasks(auto body) {
#pragma omp parallel
#pragma omp single
    body();
  }
  static std::uint64_t both(auto forked, auto local) {
    std::uint64_t second = 0;
#pragma omp task shared(second)
    second = forked();
    const std::uint64_t first = local();
#pragma omp taskwait
    return second + first;
  }
  static void for_even(std::size_t size, auto body) {
#pragma omp parallel
    on_own_share(size, body);
  }
  static void for_uneven(std::size_t size, auto body) {
#pragma omp parallel for schedule(dynamic)
    for (std::size_t i = 0; i < size; ++i)
      body(i);
  }
  static std::uint64_t sum(std::size_t size, auto body) {
    std::uint64_t total = 0;
#pragma omp parallel reduction(+ : total)
    total += on_own_share(size, body);
    return total;
  }

  // What schedule(static) does, for a body that takes a range.
  static auto on_own_share(std::size_t size, auto body) {
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    const auto threads = static_cast<std::size_t>(omp_get_num_threads());
    return body(size * thread / threads, size * (thread + 1) / threads);
  }
};

} // namespace

measurement measure_openmp(const request &asked) {
  return workloads<openmp_runtime>(asked).measure();
}

} // namespace bench
