// Prints one case's best time for one operation, in nanoseconds.
#include <fj/async.hpp>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <numeric>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr long operations = 10'000;

/// `round` returns the sum of the results 0 to operations - 1.
template <class Round> double best_time(Round round) {
  using clock = std::chrono::steady_clock;
  const auto end = clock::now() + std::chrono::milliseconds(200);
  clock::duration best = clock::duration::max();
  do {
    const auto start = clock::now();
    if (round() != operations * (operations - 1) / 2)
      throw std::runtime_error("wrong result");
    best = std::min(best, clock::now() - start);
  } while (clock::now() < end);
  return std::chrono::duration<double, std::nano>(best).count() / operations;
}

/// Submits `in_flight` tasks, takes their results, and repeats.
template <class Submit> double time_futures(long in_flight, Submit submit) {
  std::vector<decltype(submit(0))> futures;
  return best_time([&] {
    long sum = 0;
    for (long first = 0; first < operations; first += in_flight) {
      for (long i = first; i < first + in_flight; ++i)
        futures.push_back(submit(i));
      for (auto &each : futures)
        sum += each.get();
      futures.clear();
    }
    return sum;
  });
}

/// The peers have no future of their own, so they get the standard one.
template <class Post> double time_peer(long in_flight, Post post) {
  struct fulfil {
    void operator()() const { promise.set_value(value); }

    mutable std::promise<long> promise;
    long value;
  };
  return time_futures(in_flight, [&](long i) {
    fulfil task{{}, i};
    std::future<long> result = task.promise.get_future();
    post(std::move(task));
    return result;
  });
}

/// The least that a peer can do: results in an array, and one counter to poll.
template <class Post> double time_bare_peer(long in_flight, Post post) {
  std::vector<long> results(operations);
  std::atomic<long> pending{0};
  return best_time([&] {
    std::ranges::fill(results, 0);
    for (long first = 0; first < operations; first += in_flight) {
      pending = in_flight;
      for (long i = first; i < first + in_flight; ++i)
        post([&results, &pending, i] {
          results[i] = i;
          --pending;
        });
      while (pending != 0)
        std::this_thread::yield();
    }
    return std::reduce(results.begin(), results.end());
  });
}

double time_submits(const std::string &runtime, int threads, long in_flight) {
  const auto time_either = [&](auto post) {
    return runtime.ends_with("-bare") ? time_bare_peer(in_flight, post)
                                      : time_peer(in_flight, post);
  };
  if (runtime == "executor") {
    fj::executor executor(fj::fixed_threads(threads));
    return time_futures(
        in_flight, [&](long i) { return executor.submit([i] { return i; }); });
  }
  if (runtime == "pool") {
    fj::pool pool(threads);
    return time_futures(
        in_flight, [&](long i) { return fj::submit(pool, [i] { return i; }); });
  }
  if (runtime == "asio" || runtime == "asio-bare") {
    boost::asio::thread_pool pool(threads);
    return time_either(
        [&](auto task) { boost::asio::post(pool, std::move(task)); });
  }
  if (runtime == "tbb" || runtime == "tbb-bare") {
    const tbb::global_control workers(
        tbb::global_control::max_allowed_parallelism, threads + 1);
    tbb::task_arena arena(threads, 0);
    return time_either([&](auto task) { arena.enqueue(std::move(task)); });
  }
  throw std::invalid_argument("no case is called " + runtime);
}

template <class Pair> double time_pairs(Pair pair) {
  // With one thread, the standard library would skip its atomic operations.
  std::thread([] {}).join();
  return best_time([&] {
    long sum = 0;
    for (long i = 0; i < operations; ++i)
      sum += pair(i);
    return sum;
  });
}

double time_case(const std::string &name, int threads, long in_flight) {
  if (name == "std-pair")
    return time_pairs([](long i) {
      std::promise<long> promise;
      std::future<long> future = promise.get_future();
      promise.set_value(i);
      return future.get();
    });
  if (name == "fj-pair")
    return time_pairs([](long i) {
      fj::promise<long> promise;
      fj::future<long> future = promise.get_future();
      promise.set_value(i);
      return future.get();
    });
  if (name == "fj-pair-and-map")
    return time_pairs([](long i) {
      fj::promise<long> promise;
      fj::future<long> future =
          promise.get_future().map([](long value) { return value + 1; });
      promise.set_value(i - 1);
      return future.get();
    });
  return time_submits(name, threads, in_flight);
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 4)
    throw std::invalid_argument("usage: fj-bench-async CASE THREADS IN_FLIGHT");
  const int threads = std::stoi(argv[2]);
  const long in_flight = std::stol(argv[3]);
  if (threads < 1 || in_flight < 1 || operations % in_flight != 0)
    throw std::invalid_argument(
        "THREADS must be positive, and IN_FLIGHT must divide 10000");
  std::printf("%.1f\n", time_case(argv[1], threads, in_flight));
} catch (const std::exception &error) {
  std::fprintf(stderr, "fj-bench-async: %s\n", error.what());
  return 1;
}
