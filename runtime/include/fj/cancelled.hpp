#ifndef FJ_CANCELLED_HPP
#define FJ_CANCELLED_HPP

#include <exception>

namespace fj {

/// Thrown by a join whose task was skipped. A task that stops early may throw
/// it too: it counts as a cancellation, and is never reported as unobserved.
class cancelled : public std::exception {
public:
  [[nodiscard]] const char *what() const noexcept override {
    return "fj: the task was cancelled";
  }
};

} // namespace fj

#endif // FJ_CANCELLED_HPP
