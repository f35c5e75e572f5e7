// Looks for a key with a given hash, and stops early. The task that finds it
// requests a stop; tasks that have not started are then skipped.
#include <fj/fj.hpp>

#include <atomic>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <stop_token>

namespace {

// One to one, so at most one key matches.
std::uint64_t hash(std::uint64_t key) {
  for (int round = 0; round < 4; ++round)
    key = (key ^ key >> 31) * 0x9E3779B97F4A7C15;
  return key;
}

/// Returns `keys` if no smaller key has that hash.
std::uint64_t find_key(std::uint64_t wanted, std::uint64_t keys,
                       fj::striped_counter &tried) {
  std::stop_source finished;
  std::atomic<std::uint64_t> found{keys};
  const auto search = [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t key = begin; key < end; ++key)
      if (hash(key) == wanted) {
        found = key;
        finished.request_stop();
      }
    tried.add(static_cast<std::int64_t>(end - begin));
  };
  try {
    // A running task is not interrupted, so the grain bounds the wasted work.
    fj::parallel_for(0, keys, search,
                     {.grain = 16'384, .stop = finished.get_token()});
  } catch (const fj::cancelled &) {
    // The loop skipped some keys, as it was asked to.
  }
  return found;
}

} // namespace

int main() {
  constexpr std::uint64_t keys = 1'000'000'000'000; // Too many to try them all.
  constexpr std::uint64_t secret = 3'141'592;

  fj::pool pool;
  fj::striped_counter tried;
  const std::uint64_t found =
      pool.invoke([&] { return find_key(hash(secret), keys, tried); });

  std::printf("found %" PRIu64 " after trying %" PRId64 " keys of %" PRIu64
              "\n",
              found, tried.value(), keys);
  return found == secret ? EXIT_SUCCESS : EXIT_FAILURE;
}
