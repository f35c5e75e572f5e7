#ifndef FJ_SRC_THREAD_STATE_HPP
#define FJ_SRC_THREAD_STATE_HPP

#include <fj/detail/thread_cache.hpp>

#include <cstdint>

namespace fj::detail {

class executor_core;
class postponed_listeners;
class profiler;
class scheduler;

/// The state of async/notify.cpp.
struct notifier {
  unsigned depth = 0;
  postponed_listeners *postponed = nullptr; ///< Set at the greatest depth.
  scheduler *diverted_to = nullptr;
};

/// The runtime's one record of a thread. Only that thread touches it.
class thread_state {
public:
  [[nodiscard]] deque *own_deque() const noexcept { return cached_.own_deque; }
  [[nodiscard]] std::uint32_t number() const noexcept { return cached_.number; }

  /// These also update the modules' caches.
  void set_deque(deque *own) noexcept;
  void set_number(std::uint32_t number) noexcept;
  void fill(thread_cache &cache) noexcept;

  const executor_core *executor = nullptr; ///< The one that the thread serves.
  profiler *profile = nullptr;
  notifier notifications;
  bool started_by_runtime = false;

private:
  void update_caches() noexcept;

  thread_cache cached_; // The head of the list of caches.
};

} // namespace fj::detail

#endif // FJ_SRC_THREAD_STATE_HPP
