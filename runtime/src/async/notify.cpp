#include "notify.hpp"

#include "../process.hpp"

#include <cstddef>
#include <utility>
#include <vector>

namespace fj::detail {

constexpr unsigned max_listener_depth = 16;

/// First in, first out. A std::deque would allocate even if it stayed empty.
class postponed_listeners {
public:
  void push(job &listener) { listeners_.push_back(&listener); }

  job *pop() noexcept {
    if (listeners_.empty())
      return nullptr;
    job *const oldest = listeners_[first_++];
    if (first_ == listeners_.size()) {
      listeners_.clear();
      first_ = 0;
    }
    return oldest;
  }

private:
  std::vector<job *> listeners_;
  std::size_t first_ = 0;
};

void notify(job &listener) noexcept {
  notifier &self = this_thread().notifications;
  if (self.diverted_to != nullptr) {
    submit(*self.diverted_to, listener);
  } else if (self.postponed != nullptr) {
    self.postponed->push(listener);
  } else if (self.depth < max_listener_depth) {
    ++self.depth;
    listener.run(listener);
    --self.depth;
  } else {
    postponed_listeners later;
    self.postponed = &later;
    listener.run(listener);
    while (run_postponed()) {
    }
    self.postponed = nullptr;
  }
}

bool run_postponed() noexcept {
  postponed_listeners *const later = this_thread().notifications.postponed;
  job *const listener = later != nullptr ? later->pop() : nullptr;
  if (listener == nullptr)
    return false;
  listener->run(*listener);
  return true;
}

diversion::diversion(scheduler &target) noexcept
    : outer_(std::exchange(this_thread().notifications.diverted_to, &target)) {}

diversion::~diversion() { this_thread().notifications.diverted_to = outer_; }

} // namespace fj::detail
