#ifndef FJ_POOL_HPP
#define FJ_POOL_HPP

#include <fj/annotations.h>
#include <fj/detail/scheduling.hpp>
#include <fj/detail/stack_job.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

namespace fj {
namespace detail {

/// A size that braces accept from any integer type. A negative one becomes
/// huge, and is refused with the rest that are out of range.
class any_size {
public:
  template <std::integral Integer>
  constexpr any_size(Integer value) noexcept
      : value_(static_cast<std::size_t>(value)) {}
  constexpr operator std::size_t() const noexcept { return value_; }

private:
  std::size_t value_;
};

/// The CPUs that its threads' affinity masks and the cgroup quota leave this
/// process.
FJ_NONBLOCKING std::size_t available_cpus();

} // namespace detail

struct pool_options {
  /// How many tasks run at once: 1 to 4096.
  detail::any_size parallelism = detail::available_cpus();
  /// Threads are called NAME-0, NAME-1 and so on.
  std::string name{};
  /// Bytes of stack for each thread; 0 is the system's default.
  detail::any_size stack_size = 0;
  /// The cap on threads that stand in for blocked workers: 0 to 4096.
  detail::any_size max_spares = 64;
  /// How long a spare that is not needed waits before its thread ends.
  std::chrono::milliseconds spare_keep_alive{500};
  /// Receives exceptions that no join threw, on any thread. By default they
  /// are printed to standard error.
  std::function<void(std::exception_ptr)> on_unobserved_exception{};
};

/// Each field is read at a slightly different moment.
struct pool_metrics {
  std::size_t parallelism = 0;
  std::size_t spares = 0; ///< Spare threads that exist now.
  std::size_t active = 0; ///< Workers that are in a task.
  std::size_t running =
      0;                  ///< Active, and neither blocked nor asleep in a join.
  std::size_t queued = 0; ///< Tasks that have not started.
  std::uint64_t steals = 0;
  std::uint64_t failures = 0; ///< Tasks that ended with an exception.
  std::uint64_t cancellations =
      0; ///< Tasks skipped, or ended by fj::cancelled.
  std::uint64_t blocks_at_cap = 0; ///< Managed blocks that got no spare.
  std::uint64_t computations = 0;  ///< Finished calls of invoke() from outside.
  std::chrono::nanoseconds computation_time{}; ///< Their total wall time.
  std::chrono::nanoseconds longest_computation{};
};

/// A work-stealing scheduler and its threads.
class FJ_POOL pool {
public:
  /// Throws std::invalid_argument for an option out of range, and
  /// std::system_error if a thread cannot be created.
  explicit pool(pool_options options = {});
  template <std::integral Integer>
  explicit pool(Integer parallelism)
      : pool(pool_options{.parallelism = parallelism}) {}
  pool(const pool &) = delete;
  pool &operator=(const pool &) = delete;

  /// Waits for all work in flight, then joins the threads.
  ~pool();

  /// Runs `body` as a task of this pool, and returns its result or throws its
  /// exception. The calling thread takes the place of an idle worker, unless
  /// the pool's threads were given a name or a stack size.
  template <class Body>
  FJ_RUN_IN_POOL std::invoke_result_t<Body &> invoke(Body &&body) {
    detail::stack_job<Body &> root(std::in_place, body);
    detail::run_in(*scheduler_, root, root.pending);
    return root.take();
  }

  [[nodiscard]] FJ_NONBLOCKING std::size_t parallelism() const noexcept;
  [[nodiscard]] FJ_NONBLOCKING pool_metrics metrics() const noexcept;

private:
  friend detail::scheduler &detail::scheduler_of(pool &owner) noexcept;

  detail::scheduler *scheduler_;
};

/// The pool for work that is started outside any other. It has a worker for
/// each available CPU, or as many as FJ_PARALLELISM says, and is never
/// destroyed. Throws std::invalid_argument if that variable is malformed.
FJ_COMMON_POOL pool &common_pool();

} // namespace fj

#endif // FJ_POOL_HPP
