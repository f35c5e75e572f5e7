#ifndef FJ_SRC_BELL_HPP
#define FJ_SRC_BELL_HPP

#include <atomic>
#include <chrono>
#include <cstdint>

namespace fj::detail {

/// A futex on which threads wait for a condition. Whoever makes the condition
/// true rings afterwards. Bells are static, so it is safe to ring for an object
/// that the waiter has since destroyed; objects may share one.
class bell {
public:
  using clock = std::chrono::steady_clock;

  static bell &of(const void *object) noexcept;

  void ring() noexcept;

  /// False if the deadline came first.
  template <class Condition>
  bool wait(Condition condition,
            clock::time_point deadline = clock::time_point::max()) noexcept {
    for (;;) {
      const std::uint32_t seen = rings_.load();
      if (condition())
        return true;
      if (!sleep(seen, deadline))
        return false;
    }
  }

private:
  bool sleep(std::uint32_t seen, clock::time_point deadline) noexcept;

  std::atomic<std::uint32_t> rings_{0};
};

} // namespace fj::detail

#endif // FJ_SRC_BELL_HPP
