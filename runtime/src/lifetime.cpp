// Starting and stopping a scheduler's threads.
#include "barrier.hpp"
#include "fatal.hpp"
#include "sanitizer.hpp"
#include "scheduler.hpp"

#include <utility>

namespace fj::detail {

scheduler::scheduler(pool_options chosen)
    : handler(share_handler(std::move(chosen.on_unobserved_exception))),
      options(std::move(chosen)),
      has_process_barrier_(enable_process_barrier()),
      workers_(options.parallelism + options.max_spares),

      thread_traits_{options.name.empty() ? "fj" : options.name,
                     options.stack_size} {
  try {
    for (std::size_t index = 0; index < options.parallelism; ++index) {
      start_thread(add_worker(worker_duty::on_duty));
      asleep_.insert(index);
    }
  } catch (...) {
    stop_threads();
    throw;
  }
}

scheduler::~scheduler() {
  worker *const self = current_worker();
  if (self != nullptr && &self->home == this)
    fatal("a pool cannot be destroyed by one of its own tasks");
  if (self != nullptr)
    self->home.help_until(*self, activity, work_kind::callback);
  else
    activity.block();
  stop_threads();
}

worker &scheduler::add_worker(worker_duty initial) {
  const std::size_t index = worker_count_.load();
  workers_[index] =
      std::make_unique<worker>(*this, index, has_process_barrier_, initial);
  show_release(&workers_[index]->backlog);
  worker_count_.store(index + 1);
  return *workers_[index];
}

void scheduler::start_thread(worker &self) {
  const auto entry = [](void *argument) -> void * {
    worker &started = *static_cast<worker *>(argument);
    started.home.work(started);
    return nullptr;
  };
  self.thread.start(entry, &self, thread_traits_, self.index);
}

void scheduler::stop_threads() noexcept {
  stopping_.store(true);
  for (const auto &each : workers())
    bell::of(each.get()).ring();
  for (const auto &each : workers())
    each->thread.join();
}

} // namespace fj::detail
