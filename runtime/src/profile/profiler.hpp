// A one-thread scheduler that times what it runs.
//
// A thread that is being profiled has no deque, so its forks and joins take the
// paths for a thread outside a pool, and those come here. The fast paths have
// no hook at all.
//
// Forks and joins cut a task into strands. The work is the sum of their times.
// The span is the longest path: a forked task starts from its parent's path at
// the fork, and a join goes on from the longer of its own and its tasks' paths.
#ifndef FJ_SRC_PROFILE_PROFILER_HPP
#define FJ_SRC_PROFILE_PROFILER_HPP

#include "leaf_histogram.hpp"
#include "thread_stopwatch.hpp"

#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/profile.hpp>

#include <chrono>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace fj::detail {

class profiler {
public:
  enum class join_kind : std::uint8_t { handle, group };

  profiler(const profile_options &options, stopwatch *watch) noexcept
      : watch_(watch != nullptr ? *watch : own_watch_), options_(options) {}

  [[nodiscard]] std::size_t workers() const noexcept {
    return options_.workers;
  }

  /// Measures what the profiler itself adds to a strand, and starts the root.
  /// It must be the thread's profiler by now.
  void start();
  void fork(job &forked, latch &pending);
  void join(latch &pending, join_kind kind) noexcept;
  /// Runs the tasks that nobody has joined.
  void end_run() noexcept;
  /// end_run(), and true if another has begun.
  bool next_run();
  [[nodiscard]] profile_report report() const noexcept;

private:
  using duration = std::chrono::nanoseconds;

  enum class edge : std::uint8_t { start, fork, join };

  struct waiting_task {
    job *body;
    const latch *pending;
    duration path;
  };

  void begin_strand(edge after) noexcept;
  duration end_strand() noexcept;
  void end_piece(bool fork_makes_leaf) noexcept;
  void run_newest() noexcept;
  duration best_of_runs(duration time) noexcept;
  void reset() noexcept;

  thread_stopwatch own_watch_;
  stopwatch &watch_;
  const profile_options options_;
  duration overhead_{};

  std::vector<waiting_task> waiting_;
  /// The longest path through each latch's tasks, until it is joined.
  std::unordered_map<const latch *, duration> paths_;
  duration path_{}; // To the start of the current strand.
  edge strand_follows_ = edge::start;

  std::size_t run_ = 0; // From 1; 0 while the overhead is measured.
  std::size_t strands_ = 0;
  std::vector<duration> best_times_; // Empty if there is only one run.

  profile_report report_;
  leaf_histogram leaves_;
};

} // namespace fj::detail

#endif // FJ_SRC_PROFILE_PROFILER_HPP
