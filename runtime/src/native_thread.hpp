#ifndef FJ_SRC_NATIVE_THREAD_HPP
#define FJ_SRC_NATIVE_THREAD_HPP

#include <cstddef>
#include <optional>
#include <pthread.h>
#include <string>

namespace fj::detail {

/// A thread with a name and a stack size, which std::thread cannot set.
class native_thread {
public:
  /// The thread is called NAME-NUMBER. Throws std::system_error.
  void start(void *(*entry)(void *), void *argument, const std::string &name,
             std::size_t number, std::size_t stack_size);

  /// Does nothing if there is no thread.
  void join() noexcept;

private:
  std::optional<pthread_t> handle_;
};

} // namespace fj::detail

#endif // FJ_SRC_NATIVE_THREAD_HPP
