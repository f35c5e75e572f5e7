// How the listener of a state that has become ready is run.
#ifndef FJ_SRC_ASYNC_NOTIFY_HPP
#define FJ_SRC_ASYNC_NOTIFY_HPP

#include <fj/detail/job.hpp>
#include <fj/detail/scheduling.hpp>

namespace fj::detail {

/// Runs the listener in this thread. Listeners complete other states, so calls
/// nest; past a fixed depth it is put off until the innermost one returns.
void notify(job &listener) noexcept;

/// Runs one listener that this thread has put off. False if there is none.
bool run_postponed() noexcept;

/// While it lives, this thread submits listeners to a pool instead.
class diversion {
public:
  explicit diversion(scheduler &target) noexcept;
  diversion(const diversion &) = delete;
  diversion &operator=(const diversion &) = delete;
  ~diversion();

private:
  scheduler *outer_;
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_NOTIFY_HPP
