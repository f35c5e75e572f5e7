#ifndef FJ_TEST_SUPPORT_HPP
#define FJ_TEST_SUPPORT_HPP

#include <fj/fj.hpp>

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <thread>

namespace support {

inline constexpr std::array worker_counts{1, 2, 3, 8, 64};

/// Not a std::exception, so that catching it shows that its type was kept.
struct fault {
  long id = 0;
};

/// Waits for a condition, and ends the program if it never holds.
template <class Condition>
void await(Condition condition,
           std::source_location where = std::source_location::current()) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  while (!condition()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > 60s) {
      std::fprintf(stderr, "%s:%u: waited in vain\n", where.file_name(),
                   where.line());
      std::abort();
    }
    // Many threads that poll quickly would starve the one that they wait for.
    std::this_thread::sleep_for(50us + waited / 4);
  }
}

/// Holds tasks where they are, without telling their pool.
class gate {
public:
  void open() { open_ = true; }
  void pass(std::source_location where = std::source_location::current()) {
    await([this] { return open_.load(); }, where);
  }

private:
  std::atomic<bool> open_{false};
};

/// Returns once `count` tasks are in it at the same time.
class meeting {
public:
  explicit meeting(int count) : missing_(count) {}
  void attend(std::source_location where = std::source_location::current()) {
    --missing_;
    await([this] { return missing_.load() <= 0; }, where);
  }

private:
  std::atomic<int> missing_;
};

/// The id of the fault that `body` throws, or -1.
template <class Body> long fault_of(Body body) {
  try {
    body();
  } catch (const fault &thrown) {
    return thrown.id;
  }
  return -1;
}

inline long fib(int n) {
  if (n < 2)
    return n;
  auto left = fj::fork([=] { return fib(n - 1); });
  const long right = fib(n - 2);
  return left.join() + right;
}

/// The seed of every random test; FJ_TEST_SEED picks another.
inline unsigned seed() {
  const char *const text = std::getenv("FJ_TEST_SEED");
  return text != nullptr ? static_cast<unsigned>(std::stoul(text)) : 1;
}

} // namespace support

#endif // FJ_TEST_SUPPORT_HPP
