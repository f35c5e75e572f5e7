#include <fj/pool.hpp>

#include "sanitizer.hpp"
#include "scheduler.hpp"
#include "thread_count.hpp"

#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace fj {
namespace {

using detail::require_threads;

pool_options checked(pool_options options) {
  require_threads("parallelism", options.parallelism, 1);
  require_threads("max_spares", options.max_spares, 0);
  if (options.spare_keep_alive.count() < 0)
    throw std::invalid_argument("fj: spare_keep_alive must not be negative");
  return options;
}

std::size_t common_parallelism() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only a racing setenv is unsafe.
  const char *const variable = std::getenv("FJ_PARALLELISM");
  const std::string_view text = variable != nullptr ? variable : "";
  if (text.empty())
    return detail::available_cpus();
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    throw std::invalid_argument(
        "fj: FJ_PARALLELISM must be a number of workers, not '" +
        std::string(text) + "'");
  require_threads("FJ_PARALLELISM", value, 1);
  return value;
}

/// Keeps a scheduler alive for a call from outside, and times the call.
class computation {
public:
  explicit computation(detail::scheduler &target) noexcept : target_(target) {
    detail::retain(target_);
  }
  computation(const computation &) = delete;
  computation &operator=(const computation &) = delete;

  ~computation() {
    const std::chrono::nanoseconds time = clock::now() - start_;
    detail::event_counts &events = target_.events;
    ++events.computations;
    events.computation_time += time.count();
    auto longest = events.longest_computation.load();
    while (longest < time.count() &&
           !events.longest_computation.compare_exchange_weak(longest,
                                                             time.count())) {
    }
    detail::release(target_);
  }

private:
  using clock = std::chrono::steady_clock;

  detail::scheduler &target_;
  clock::time_point start_ = clock::now();
};

} // namespace

pool::pool(pool_options options)
    : scheduler_(new detail::scheduler(checked(std::move(options)))) {}

pool::~pool() {
  // A child process has no thread to wait for, and no lock that it can trust.
  if (scheduler_->origin.inherited())
    detail::show_abandoned(scheduler_);
  else
    delete scheduler_;
}

std::size_t pool::parallelism() const noexcept {
  return detail::parallelism_of(*scheduler_);
}

pool_metrics pool::metrics() const noexcept { return scheduler_->metrics(); }

pool &common_pool() {
  return detail::process().common.get([] {
    pool *const made = new pool(common_parallelism());
    detail::scheduler_of(*made).never_destroyed = true;
    return made;
  });
}

namespace detail {

scheduler &scheduler_of(pool &owner) noexcept { return *owner.scheduler_; }

scheduler *current_scheduler() noexcept {
  worker *const self = current_worker();
  return self != nullptr ? &self->home : nullptr;
}

scheduler &scheduler_of(deque &own) noexcept {
  return static_cast<worker &>(own).home;
}

std::size_t parallelism_of(const scheduler &target) noexcept {
  return target.options.parallelism;
}

bool is_profiled() noexcept { return this_thread().profile != nullptr; }

void retain(scheduler &target) noexcept { target.activity.add(); }
void release(scheduler &target) noexcept { target.activity.count_down(); }

void run_in(scheduler &target, job &root, latch &pending) {
  if (current_scheduler() == &target || is_profiled()) {
    root.run(root);
    return;
  }
  target.origin.require_here("pool");
  const computation timed(target);
  target.invoke(root, pending);
}

} // namespace detail
} // namespace fj
