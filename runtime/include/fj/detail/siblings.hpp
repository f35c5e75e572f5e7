#ifndef FJ_DETAIL_SIBLINGS_HPP
#define FJ_DETAIL_SIBLINGS_HPP

#include <atomic>
#include <exception>
#include <stop_token>
#include <utility>

namespace fj::detail {

/// The shared fate of tasks that are joined together: the first failure is
/// kept, and stops those that have not started.
class siblings {
public:
  siblings() = default;
  explicit siblings(std::stop_token stop) noexcept : stop_(std::move(stop)) {}

  void cancel() noexcept { state_.fetch_or(stopped); }

  [[nodiscard]] bool stop_requested() const noexcept {
    return state_.load() != 0 || stop_.stop_requested();
  }

  /// Whether a task must be skipped; if so, that is recorded.
  [[nodiscard]] bool skip() noexcept {
    if (!stop_requested()) [[likely]]
      return false;
    record_skip();
    return true;
  }

  /// Records the exception being handled. True if the join will throw it.
  [[gnu::cold]] bool record_exception() noexcept;

  template <class Body> [[gnu::always_inline]] void run(Body &&body) noexcept {
    if (skip())
      return;
    try {
      body();
    } catch (...) {
      record_exception();
    }
  }

  // Once every task has finished:

  /// Throws the first failure, or else fj::cancelled if a task was skipped.
  void conclude() {
    if (state_.load() != 0) [[unlikely]]
      reset_and_throw();
  }

  /// The failure that conclude() has not thrown, if any.
  [[nodiscard]] const std::exception_ptr &failure() const noexcept {
    return failure_;
  }

private:
  static constexpr unsigned stopped = 1;
  static constexpr unsigned skipped = 2;
  static constexpr unsigned failed = 4;

  [[gnu::cold]] void record_skip() noexcept;
  [[gnu::cold]] void reset_and_throw();

  std::atomic<unsigned> state_{0};
  std::stop_token stop_;
  std::exception_ptr failure_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_SIBLINGS_HPP
