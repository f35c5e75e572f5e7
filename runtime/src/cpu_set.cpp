#include "cpu_set.hpp"

#include <algorithm>
#include <cstdlib>
#include <dirent.h>
#include <unistd.h>

namespace fj::detail {

cpu_set cpu_set::of_thread(pid_t id) noexcept {
  cpu_set found;
  sched_getaffinity(id, sizeof found.mask_, found.mask_.data());
  return found;
}

cpu_set cpu_set::of_process() noexcept {
  cpu_set all = of_thread(0);
  const auto add = [&all](pid_t id) {
    const cpu_set more = of_thread(id);
    CPU_OR_S(sizeof all.mask_, all.mask_.data(), all.mask_.data(),
             more.mask_.data());
  };
  add(getpid()); // The main thread is known even without /proc.
  if (DIR *const threads = opendir("/proc/self/task")) {
    while (const dirent *const entry = readdir(threads))
      if (const pid_t id = std::atoi(entry->d_name))
        add(id);
    closedir(threads);
  }
  return all;
}

std::size_t cpu_set::size() const noexcept {
  return std::max(CPU_COUNT_S(sizeof mask_, mask_.data()), 1);
}

void cpu_set::apply_to(pthread_t created) const noexcept {
  // A sandbox may punish the call, so make it only where it changes something.
  const cpu_set inherited = of_thread(0);
  if (!CPU_EQUAL_S(sizeof mask_, mask_.data(), inherited.mask_.data()))
    pthread_setaffinity_np(created, sizeof mask_, mask_.data());
}

} // namespace fj::detail
