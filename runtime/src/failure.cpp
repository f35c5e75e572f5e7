// What becomes of exceptions and cancellations.
#include "scheduler.hpp"

#include <fj/cancelled.hpp>
#include <fj/detail/siblings.hpp>
#include <fj/fork.hpp>

#include <cstdio>
#include <stdexcept>
#include <utility>

namespace fj::detail {
namespace {

bool is_cancellation(const std::exception_ptr &error) noexcept {
  try {
    std::rethrow_exception(error);
  } catch (const cancelled &) {
    return true;
  } catch (...) {
    return false;
  }
}

void print(const char *context, const std::exception_ptr &error) noexcept {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception &known) {
    std::fprintf(stderr, "fj: %s: %s\n", context, known.what());
  } catch (...) {
    std::fprintf(stderr, "fj: %s: not a std::exception\n", context);
  }
}

} // namespace

void count_cancellation(scheduler *target) noexcept {
  if (target != nullptr)
    ++target->events.cancellations;
}

bool count_exception(scheduler *target,
                     const std::exception_ptr &error) noexcept {
  const bool failure = !is_cancellation(error);
  if (target != nullptr)
    ++(failure ? target->events.failures : target->events.cancellations);
  return failure;
}

void count_current_exception() noexcept {
  // Null while a thread is being cancelled, which is no C++ exception.
  if (const std::exception_ptr error = std::current_exception())
    count_exception(current_scheduler(), error);
}

struct held_handler : counted {
  explicit held_handler(exception_handler given) : call(std::move(given)) {}

  const exception_handler call;
};

shared_handler share_handler(exception_handler handler) {
  return shared_handler(handler ? new held_handler(std::move(handler))
                                : nullptr);
}

const shared_handler &handler_of(const scheduler &owner) noexcept {
  return owner.handler;
}

void report_unobserved(scheduler *target,
                       const std::exception_ptr &error) noexcept {
  report_to(target != nullptr ? target->handler : nullptr, error);
}

void report_to(const shared_handler &handler,
               const std::exception_ptr &error) noexcept {
  if (is_cancellation(error))
    return;
  if (!handler) {
    print("unobserved exception", error);
    return;
  }
  try {
    handler->call(error);
  } catch (...) {
    print("exception from the handler", std::current_exception());
  }
}

void throw_second_join() {
  throw std::logic_error("fj: the task has already been joined");
}

void siblings::record_skip() noexcept {
  state_.fetch_or(skipped);
  count_cancellation(current_scheduler());
}

bool siblings::record_exception() noexcept {
  // Stop the others first: telling the exception's type takes microseconds.
  state_.fetch_or(skipped);
  std::exception_ptr error = std::current_exception();
  if (!count_exception(current_scheduler(), error) ||
      (state_.fetch_or(failed) & failed) != 0)
    return false;
  failure_ = std::move(error);
  return true;
}

void siblings::reset_and_throw() {
  const unsigned state = state_.exchange(0);
  if ((state & failed) != 0)
    std::rethrow_exception(std::exchange(failure_, nullptr));
  if ((state & skipped) != 0)
    throw cancelled();
}

} // namespace fj::detail
