#ifndef FJ_SRC_CPU_SET_HPP
#define FJ_SRC_CPU_SET_HPP

#include <array>
#include <cstddef>
#include <pthread.h>
#include <sched.h>

namespace fj::detail {

class cpu_set {
public:
  /// The CPUs on which any thread of this process may run. Linux has no mask
  /// for a process, and one thread's may be a pinning that is meant for it
  /// alone.
  static cpu_set of_process() noexcept;

  /// At least 1.
  [[nodiscard]] std::size_t size() const noexcept;

  /// For a thread that the caller has just created. If the system refuses, the
  /// thread keeps the caller's CPUs.
  void apply_to(pthread_t created) const noexcept;

private:
  /// 0 is the calling thread. Empty if the thread has ended.
  static cpu_set of_thread(pid_t id) noexcept;

  std::array<cpu_set_t, 8> mask_{}; // The kernel supports up to 8192 CPUs.
};

} // namespace fj::detail

#endif // FJ_SRC_CPU_SET_HPP
