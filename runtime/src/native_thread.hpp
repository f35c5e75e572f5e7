#ifndef FJ_SRC_NATIVE_THREAD_HPP
#define FJ_SRC_NATIVE_THREAD_HPP

#include "cpu_set.hpp"

#include <cstddef>
#include <optional>
#include <pthread.h>
#include <string>

namespace fj::detail {

/// What the threads of one pool, executor or timer have in common.
struct thread_traits {
  std::string name;
  std::size_t stack_size = 0; ///< 0 is the system's default.
  cpu_set cpus = cpu_set::of_process();
};

/// A thread that takes neither the pinning of its creator nor the program's
/// signals. Its entry function must set thread_state::started_by_runtime.
class native_thread {
public:
  /// The thread is called NAME-NUMBER. Throws std::system_error.
  void start(void *(*entry)(void *), void *argument,
             const thread_traits &traits, std::size_t number);

  /// These do nothing if there is no thread.
  void join() noexcept;
  void detach() noexcept;

private:
  std::optional<pthread_t> handle_;
};

/// For a native_thread that has become the main thread of a child process.
void unblock_program_signals() noexcept;

} // namespace fj::detail

#endif // FJ_SRC_NATIVE_THREAD_HPP
