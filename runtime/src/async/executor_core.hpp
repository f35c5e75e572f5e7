#ifndef FJ_SRC_ASYNC_EXECUTOR_CORE_HPP
#define FJ_SRC_ASYNC_EXECUTOR_CORE_HPP

#include "../child_process.hpp"
#include "../native_thread.hpp"

#include <fj/detail/async/list.hpp>
#include <fj/detail/async/timed_step.hpp>
#include <fj/executor.hpp>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <vector>

namespace fj::detail {

/// An executor's queue and threads. One lock guards it all, and no user code
/// runs under that lock. A task goes straight to an idle thread if there is
/// one, so the queue is empty unless every thread is busy.
class executor_core : public counted {
public:
  explicit executor_core(executor_options options);

  // executor_queue.cpp

  /// These consume the step, unless they throw.
  void post(step &posted);
  void post_delayed(timed_step &posted);
  void post_due(timed_step &due) noexcept;
  /// True if the step was waiting here; its reference is then the caller's.
  [[nodiscard]] bool withdraw(step &waiting) noexcept;

  enum class ending : std::uint8_t { periodic_tasks, all_delayed_tasks };
  void shut_down(ending ended) noexcept;
  std::vector<unstarted_task> shut_down_now();
  [[nodiscard]] std::stop_token abort_token() const noexcept {
    return abort_.get_token();
  }
  [[nodiscard]] executor_metrics metrics() noexcept;

  // executor_threads.cpp

  bool await_termination(std::chrono::nanoseconds timeout);
  /// After shut_down(), waits for every thread.
  void join() noexcept;

  const shared_handler handler;
  const birthplace origin; ///< In a child process, the lock cannot be trusted.

private:
  using lock_type = std::unique_lock<std::mutex>;

  /// Owned by the thread that it describes.
  struct thread_slot : list_node {
    explicit thread_slot(executor_core &owner) noexcept : home(owner) {}

    executor_core &home;
    native_thread thread;
    native_thread predecessor; ///< Retired earlier; this thread joins it.
    bool retired = false;
    std::atomic<step *> mailbox{nullptr};
    std::atomic<bool> asleep{false};
  };

  // executor_queue.cpp
  void enqueue(step &waiting) noexcept;
  step *dequeue() noexcept;
  void set_alarm(timed_step &waiting) noexcept;
  bool try_unset_alarm(timed_step &waiting) noexcept;
  void overflow(step &posted, lock_type &lock);
  void refuse_new_tasks() noexcept;

  // executor_threads.cpp
  bool try_dispatch(step &posted, lock_type &lock);
  void start_thread(step &first);
  void serve(thread_slot &self) noexcept;
  step *run(thread_slot &self, step &task) noexcept;
  void record(verdict result, std::chrono::nanoseconds time) noexcept;
  step *next_or_idle(thread_slot &self) noexcept;
  step *await_task(thread_slot &self) noexcept;
  void retire(thread_slot &self) noexcept;
  [[nodiscard]] bool terminated() const noexcept;
  void signal_if_terminated() noexcept;

  const executor_options options_;
  const thread_traits thread_traits_;
  std::stop_source abort_;
  std::atomic<bool> shut_down_{false}; // Changed under the lock.

  alignas(cache_line) std::mutex mutex_;
  list<step> queue_;
  list<thread_slot> idle_; // The newest is used first, so the others time out.
  executor_metrics counts_;
  list<step> delayed_;
  std::size_t threads_started_ = 0;
  native_thread last_retired_;
  std::condition_variable terminated_;
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_EXECUTOR_CORE_HPP
