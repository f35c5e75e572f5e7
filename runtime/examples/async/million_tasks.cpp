// Starts N lightweight tasks that are all asleep at the same time.
#include <fj/async.hpp>

#include <atomic>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <exception>
#include <string_view>

namespace {

constexpr long most_tasks = 20'000'000;

struct census {
  long expected = 0;
  std::atomic<long> asleep{0};
  std::atomic<bool> all_were_asleep{false};
  std::atomic<long> finished{0};
};

// One second is enough, unless starting the tasks takes longer than that.
fj::task<> sleeper(census &tasks) {
  for (std::chrono::seconds nap(1); !tasks.all_were_asleep; nap *= 2) {
    if (++tasks.asleep == tasks.expected)
      tasks.all_were_asleep = true;
    co_await fj::sleep_for(nap);
    --tasks.asleep;
  }
  ++tasks.finished;
}

bool parse_count(std::string_view text, long &count) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  return error == std::errc() && end == text.end() && count >= 0 &&
         count <= most_tasks;
}

} // namespace

int main(int argc, char **argv) try {
  census tasks;
  if (argc != 2 || !parse_count(argv[1], tasks.expected)) {
    std::fprintf(stderr, "usage: fj-million-tasks N, with N from 0 to %ld\n",
                 most_tasks);
    return 2;
  }
  fj::spawn(fj::with_scope([&](fj::scope &children) -> fj::task<> {
    for (long i = 0; i < tasks.expected; ++i)
      children.spawn(sleeper(tasks));
    co_return;
  })).get();
  std::printf("%ld tasks finished\n", tasks.finished.load());
} catch (const std::exception &error) {
  std::fprintf(stderr, "fj-million-tasks: %s\n", error.what());
  return 1;
}
