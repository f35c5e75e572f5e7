// Each thread that asks gets the lowest free number, until it ends.
#include "process.hpp"

#include <algorithm>
#include <mutex>
#include <pthread.h>
#include <system_error>
#include <vector>

namespace fj::detail {

struct thread_numbers {
  // A key, since to register a thread_local's destructor takes the loader's
  // lock, which a plugin's initialiser holds while it waits for its tasks.
  thread_numbers() {
    if (const int error = pthread_key_create(&lease, &give_back))
      throw std::system_error(error, std::generic_category(),
                              "fj: cannot create a thread-specific key");
  }

  static void give_back(void *ending) noexcept {
    thread_state &self = *static_cast<thread_state *>(ending);
    const std::scoped_lock lock(process().numbers_mutex);
    process().numbers->taken[self.number()] = false;
    self.set_number(0);
  }

  void give_to(thread_state &self) {
    const auto number = static_cast<std::uint32_t>(
        std::find(taken.begin(), taken.end(), false) - taken.begin());
    if (number == taken.size())
      taken.push_back(true);
    taken[number] = true;
    self.set_number(number);
    pthread_setspecific(lease, &self); // If this fails, the number stays taken.
  }

  std::vector<bool> taken{true}; // 0 means that a thread has no number.
  pthread_key_t lease{};
};

std::uint32_t look_up_number(thread_cache &cache) {
  thread_state &self = this_thread();
  self.fill(cache);
  if (self.number() == 0) {
    process_state &shared = process();
    const std::scoped_lock lock(shared.numbers_mutex);
    if (shared.numbers == nullptr)
      shared.numbers = new thread_numbers;
    shared.numbers->give_to(self);
  }
  return self.number();
}

} // namespace fj::detail
