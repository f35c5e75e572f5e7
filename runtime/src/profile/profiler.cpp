#include "profiler.hpp"

#include <fj/fork.hpp>

#include <algorithm>
#include <stdexcept>

namespace fj::detail {

void profiler::start() {
  constexpr int batches = 8;
  constexpr int forks = 32;
  constexpr int strands_in_a_fork = 3;
  duration least = duration::max();
  for (int batch = 0; batch < batches; ++batch) {
    reset();
    for (int count = 0; count < forks; ++count)
      fj::fork([] {}).join();
    least = std::min(least, report_.work);
  }
  overhead_ = least / (forks * strands_in_a_fork);
  run_ = 1;
  reset();
}

void profiler::reset() noexcept {
  report_ = {};
  leaves_ = {};
  path_ = {};
  strands_ = 0;
  begin_strand(edge::start);
}

void profiler::fork(job &forked, latch &pending) {
  end_strand();
  try {
    paths_.try_emplace(&pending);
    waiting_.push_back({&forked, &pending, path_});
  } catch (...) {
    watch_.start();
    throw;
  }
  ++report_.forks;
  begin_strand(edge::fork);
}

void profiler::join(latch &pending, join_kind kind) noexcept {
  if (pending.done() && !paths_.contains(&pending))
    return;
  end_piece(kind == join_kind::handle);
  const duration own_path = path_;
  while (!pending.done() && !waiting_.empty())
    run_newest();
  const auto joined = paths_.extract(&pending);
  path_ = joined ? std::max(own_path, joined.mapped()) : own_path;
  if (!pending.done()) {
    // Its tasks are in a real pool, so all that is known is the wait for them.
    begin_strand(edge::join);
    pending.block();
    end_strand();
  }
  begin_strand(edge::join);
}

void profiler::end_run() noexcept {
  end_piece(false);
  while (!waiting_.empty())
    run_newest();
}

bool profiler::next_run() {
  end_run();
  if (run_ > 1 && strands_ != best_times_.size())
    throw std::logic_error("fj: the runs of a profile did not fork alike");
  if (run_ == options_.runs)
    return false;
  ++run_;
  paths_.clear();
  reset();
  return true;
}

profile_report profiler::report() const noexcept {
  profile_report whole = report_;
  whole.leaves = leaves_.summary();
  whole.workers = workers();
  return whole;
}

void profiler::run_newest() noexcept {
  const waiting_task task = waiting_.back();
  waiting_.pop_back();
  path_ = task.path;
  begin_strand(edge::start);
  task.body->run(*task.body);
  end_piece(false);
  if (const auto found = paths_.find(task.pending); found != paths_.end())
    found->second = std::max(found->second, path_);
}

void profiler::begin_strand(edge after) noexcept {
  strand_follows_ = after;
  watch_.start();
}

profiler::duration profiler::end_strand() noexcept {
  const duration time =
      std::max(best_of_runs(watch_.stop()) - overhead_, duration(0));
  report_.work += time;
  path_ += time;
  report_.span = std::max(report_.span, path_);
  return time;
}

// One thread runs the strands, so each run has them in the same order.
profiler::duration profiler::best_of_runs(duration time) noexcept {
  const std::size_t strand = strands_++;
  if (strand < best_times_.size())
    return best_times_[strand] = std::min(best_times_[strand], time);
  if (run_ == 1 && options_.runs > 1)
    best_times_.push_back(time);
  return time;
}

// Ends a strand at a join, or with its task. To do nothing after adding to a
// group is usual, and makes no leaf.
void profiler::end_piece(bool fork_makes_leaf) noexcept {
  constexpr std::chrono::microseconds more_than_nothing{1};
  const duration time = end_strand();
  if (strand_follows_ == edge::start ||
      (strand_follows_ == edge::fork &&
       (fork_makes_leaf || time >= more_than_nothing)))
    leaves_.add(time);
}

} // namespace fj::detail
