#ifndef FJ_SRC_JOB_QUEUE_HPP
#define FJ_SRC_JOB_QUEUE_HPP

#include <fj/detail/job.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <new>

namespace fj::detail {

/// First in, first out, for jobs that are not in a deque. Looking at an empty
/// queue takes no lock.
class alignas(cache_line) job_queue {
public:
  [[nodiscard]] std::size_t size() const noexcept { return size_.load(); }

  void push(job &pushed) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(&pushed);
    size_.store(jobs_.size());
  }

  job *pop() noexcept {
    if (size() == 0)
      return nullptr;
    const std::scoped_lock lock(mutex_);
    if (jobs_.empty())
      return nullptr;
    job *const oldest = jobs_.front();
    jobs_.pop_front();
    // Relaxed: pairs with nothing; a size that is too large loses no wake-up.
    size_.store(jobs_.size(), std::memory_order_relaxed);
    return oldest;
  }

  /// Takes the older half, but at most `limit` jobs. Returns the oldest, and
  /// leaves the others in `rest`.
  job *pop_half(job_queue &rest, std::size_t limit) noexcept {
    if (size() == 0)
      return nullptr;
    const std::scoped_lock lock(mutex_, rest.mutex_);
    if (jobs_.empty())
      return nullptr;
    job *const oldest = jobs_.front();
    const auto count =
        static_cast<std::ptrdiff_t>(std::min((jobs_.size() + 1) / 2, limit));
    auto end = jobs_.begin() + count;
    try {
      rest.jobs_.insert(rest.jobs_.end(), jobs_.begin() + 1, end);
      rest.size_.store(rest.jobs_.size());
    } catch (const std::bad_alloc &) {
      end = jobs_.begin() + 1;
    }
    jobs_.erase(jobs_.begin(), end);
    size_.store(jobs_.size());
    return oldest;
  }

private:
  std::atomic<std::size_t> size_{0};
  std::mutex mutex_;
  std::deque<job *> jobs_;
};

} // namespace fj::detail

#endif // FJ_SRC_JOB_QUEUE_HPP
