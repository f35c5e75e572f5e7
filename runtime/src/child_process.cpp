#include "child_process.hpp"

#include "fatal.hpp"
#include "native_thread.hpp"

#include <fj/detail/scheduling.hpp>

#include <memory>
#include <pthread.h>
#include <stdexcept>
#include <string>
#include <utility>

namespace fj::detail {
namespace {

// Thread numbers outlive a fork, since a per_worker does.
void before_fork() noexcept { process().numbers_mutex.lock(); }
void in_parent() noexcept { process().numbers_mutex.unlock(); }

// The parent's other threads may have been anywhere, so what they could have
// been changing is abandoned, never repaired.
void in_child() noexcept {
  process_state &shared = process();
  shared.numbers_mutex.unlock();
  ++shared.forks;
  shared.has_barrier.store(false);
  shared.common.forget();
  shared.only_timer.forget();
  for (process_state::padded_mutex &guard : shared.state_guards)
    std::construct_at(&guard);

  thread_state &self = this_thread();
  self.set_deque(nullptr);
  self.executor = nullptr;
  self.notifications.diverted_to = nullptr;
  if (std::exchange(self.started_by_runtime, false))
    unblock_program_signals();
}

} // namespace

void handle_forks() noexcept {
  if (pthread_atfork(&before_fork, &in_parent, &in_child) != 0)
    fatal("no memory to register a handler for fork()");
}

void birthplace::throw_inherited(const char *kind_of_object) {
  throw std::logic_error(std::string("fj: this ") + kind_of_object +
                         " belongs to the parent process");
}

void birthplace::stop_after_task() noexcept {
  fatal("a child process returned from the task that forked it; it must exit "
        "or exec");
}

void stop_at_inherited_task() noexcept {
  fatal("a child process cannot wait for a task of its parent");
}

} // namespace fj::detail
