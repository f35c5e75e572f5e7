#include "workloads.hpp"

#include <taskflow/taskflow.hpp>

#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/algorithm/reduce.hpp>

#include <optional>

namespace bench {
namespace {

struct taskflow_runtime {
  using range = tf::IndexRange<std::size_t>;

  explicit taskflow_runtime(int workers)
      : own(static_cast<std::size_t>(workers)) {
    executor = &own;
  }

  static void enter(auto body) { executor->async(body).get(); }
  static void enter_tasks(auto body) { enter(body); }
  [[gnu::always_inline]] static std::uint64_t both(auto forked, auto local) {
    std::uint64_t second = 0;
    tf::TaskGroup group = executor->task_group();
    group.silent_async([&] { second = forked(); });
    const std::uint64_t first = local();
    group.corun();
    return second + first;
  }
  static void for_even(std::size_t size, auto body) {
    tf::Taskflow graph;
    graph.for_each_by_index(range(0, size, 1), [&](const range &part) {
      body(part.begin(), part.end());
    });
    executor->corun(graph);
  }
  static void for_uneven(std::size_t size, auto body) {
    tf::Taskflow graph;
    graph.for_each_index(std::size_t{0}, size, std::size_t{1}, body);
    executor->corun(graph);
  }
  static std::uint64_t sum(std::size_t size, auto body) {
    std::uint64_t total = 0;
    tf::Taskflow graph;
    graph.reduce_by_index(
        range(0, size, 1), total,
        [&](const range &part, std::optional<std::uint64_t> partial) {
          return partial.value_or(0) + body(part.begin(), part.end());
        },
        std::plus<>());
    executor->corun(graph);
    return total;
  }

  tf::Executor own;
  static inline tf::Executor *executor = nullptr;
};

} // namespace

measurement measure_taskflow(const request &asked) {
  return workloads<taskflow_runtime>(asked).measure();
}

} // namespace bench
