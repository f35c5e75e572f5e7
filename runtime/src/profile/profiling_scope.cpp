#include "../process.hpp"
#include "../thread_count.hpp"
#include "profiler.hpp"

#include <fj/profile.hpp>

#include <stdexcept>

namespace fj::detail {

profiling_scope::profiling_scope(const profile_options &options,
                                 stopwatch *watch) {
  require_threads("workers", options.workers, 1);
  if (static_cast<std::ptrdiff_t>(options.runs) < 1)
    throw std::invalid_argument("fj: a profile needs at least one run");
  thread_state &self = this_thread();
  if (self.profile != nullptr)
    throw std::logic_error("fj: this thread is being profiled already");
  profiler_ = std::make_unique<profiler>(options, watch);
  self.set_deque(nullptr);
  self.profile = profiler_.get();
  try {
    profiler_->start();
  } catch (...) {
    leave();
    throw;
  }
}

profiling_scope::~profiling_scope() {
  profiler_->end_run(); // A body that threw may have left tasks in a group.
  leave();
}

bool profiling_scope::next_run() { return profiler_->next_run(); }

profile_report profiling_scope::report() const noexcept {
  return profiler_->report();
}

void profiling_scope::leave() noexcept {
  thread_state &self = this_thread();
  self.profile = nullptr;
  if (epoch_ == process_epoch())
    self.set_deque(outer_);
}

} // namespace fj::detail
