// The ways in which a future fails without its task having thrown.
#ifndef FJ_ERRORS_HPP
#define FJ_ERRORS_HPP

#include <fj/cancelled.hpp>

#include <stdexcept>

namespace fj {

/// An executor did not run a task, because it was full or had been shut down.
class rejected : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A result did not come in time.
class timed_out : public std::runtime_error {
public:
  timed_out() : std::runtime_error("fj: timed out") {}
};

/// A promise was destroyed before it was given a result.
class broken_promise : public std::logic_error {
public:
  broken_promise() : std::logic_error("fj: the promise was dropped") {}
};

} // namespace fj

#endif // FJ_ERRORS_HPP
