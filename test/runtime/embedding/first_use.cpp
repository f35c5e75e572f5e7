// Threads with no ordering between them all use the runtime for the first time.
// Only this file is built with ThreadSanitizer.
#include <fj/async.hpp>
#include <fj/fj.hpp>

#include <chrono>
#include <functional>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

fj::task<> nap() { co_await fj::sleep_for(1ms); }

int main() {
  constexpr int callers = 4;
  fj::per_worker<long> sums;
  {
    std::vector<std::jthread> threads;
    for (int caller = 0; caller < callers; ++caller)
      threads.emplace_back([&sums, caller] {
        // Late, so that it finds the common pool made and takes no lock for it.
        std::this_thread::sleep_for(caller * 5ms);
        fj::fork([&] { ++sums.local(); }).join();
        fj::spawn(nap()).get();
        fj::parallel_for(0, 20, [&](int) {
          fj::managed_block([] { std::this_thread::sleep_for(100us); });
          ++sums.local();
        });
      });
  }
  // A spare's thread that ends must not look like a leak.
  while (fj::common_pool().metrics().spares != 0)
    std::this_thread::sleep_for(20ms);
  return sums.combine(std::plus<>()) != callers * 21;
}
