// Two tasks write one variable. ThreadSanitizer must say so.
#include <fj/fj.hpp>

#include <atomic>
#include <thread>

long racy_total = 0;

int main() {
  // Relaxed: the tasks overlap, and nothing orders them.
  std::atomic<int> arrived{0};
  const auto wait_for = [&](int count) {
    while (arrived.load(std::memory_order_relaxed) < count)
      std::this_thread::yield();
  };
  const auto add = [&] {
    const int turn = arrived.fetch_add(1, std::memory_order_relaxed);
    wait_for(2 + turn);
    ++racy_total;
    arrived.fetch_add(1, std::memory_order_relaxed);
    wait_for(4);
  };
  fj::pool(2).invoke([&] { fj::invoke_all(add, add); });
}
