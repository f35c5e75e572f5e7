// A child of fork(2) has its parent's objects, and only one of its threads.
#ifndef FJ_SRC_CHILD_PROCESS_HPP
#define FJ_SRC_CHILD_PROCESS_HPP

#include "process.hpp"

#include <cstdint>

namespace fj::detail {

/// Makes every later child start with an empty runtime.
void handle_forks() noexcept;

/// Remembers which process made the object that holds it.
class birthplace {
public:
  [[nodiscard]] bool inherited() const noexcept {
    return forks_ != process().forks;
  }

  /// Throws std::logic_error in a child.
  void require_here(const char *kind_of_object) const {
    if (inherited()) [[unlikely]]
      throw_inherited(kind_of_object);
  }

  /// Ends the program in a child, whose only thread would otherwise go on to
  /// run its parent's tasks, and then sleep for ever.
  void check_after_task() const noexcept {
    if (inherited()) [[unlikely]]
      stop_after_task();
  }

private:
  [[noreturn]] static void throw_inherited(const char *kind_of_object);
  [[noreturn]] static void stop_after_task() noexcept;

  std::uint32_t forks_ = process().forks;
};

} // namespace fj::detail

#endif // FJ_SRC_CHILD_PROCESS_HPP
