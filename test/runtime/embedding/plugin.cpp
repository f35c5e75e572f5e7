#include "plugin.hpp"

#include <fj/task.hpp>

#include <chrono>

namespace {

// Too much for the room that the loader keeps for initial-exec variables.
thread_local char scratch[1 << 16];

// The loader's lock is held, and a worker asks for its first thread number.
long sum_on_a_worker() {
  fj::per_worker<long> sums;
  auto task = fj::fork([&] {
    for (int i = 0; i < 100; ++i)
      sums.local() += i;
  });
  task.join();
  asm volatile("" : : "r"(scratch));
  return sums.combine(std::plus<>());
}

fj::task<> sleep_an_hour() { co_await fj::sleep_for(std::chrono::hours(1)); }

const plugin own_plugin{
    .sum_at_load = sum_on_a_worker(),
    .local = [](fj::per_worker<long> &sums) -> long & { return sums.local(); },
    .common_pool = []() -> fj::pool & { return fj::common_pool(); },
    .for_each =
        [](int count, const std::function<void(int)> &body) {
          fj::parallel_for(0, count, body, 1);
        },
    .run_in = [](fj::task_group &group,
                 std::function<void()> body) { group.run(std::move(body)); },
    .block = [](const std::function<void()> &body) { fj::managed_block(body); },
    .sleep_an_hour = [] { return fj::spawn(sleep_an_hour()); }};

} // namespace

extern "C" [[gnu::visibility("default")]] const void *exported_plugin() {
  return &own_plugin;
}
