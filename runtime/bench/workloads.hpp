// The workloads, written once for every runtime. A Runtime has:
//   Runtime(workers)
//   enter(body)             runs body where it may use the rest
//   both(forked, local)     a fork and a join; returns the sum of the results
//   for_even(size, body)    body(begin, end), for iterations of equal cost
//   for_uneven(size, body)  body(index), for iterations of any cost
//   sum(size, body)         the total of body(begin, end)
// and enter_tasks(body), which is enter() for a body that calls both().
#ifndef FJ_BENCH_WORKLOADS_HPP
#define FJ_BENCH_WORKLOADS_HPP

#include "kernels.hpp"
#include "measure.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

template <class Runtime> [[gnu::noinline]] std::uint64_t fib(int n) {
  if (n < 2)
    return static_cast<std::uint64_t>(n);
  std::uint64_t sum = Runtime::both([n] { return fib<Runtime>(n - 1); },
                                    [n] { return fib<Runtime>(n - 2); });
  asm volatile("" : "+r"(sum)); // Or the serial version becomes a loop.
  return sum;
}

/// The solutions that have the next queen on one of `squares`.
template <class Runtime>
std::uint64_t queens(const board &start, std::uint32_t squares) {
  constexpr std::uint32_t parallel_rows = 4;
  if (squares == 0)
    return 0;
  const std::uint32_t first = squares & -squares;
  if (first != squares)
    return Runtime::both(
        [&] { return queens<Runtime>(start, squares ^ first); },
        [&] { return queens<Runtime>(start, first); });
  const board next = start.with_queen(first);
  return next.row == parallel_rows ? count_queens(next)
                                   : queens<Runtime>(next, next.free_squares());
}

/// Walks a tree in which each node deals its weight out at random.
template <class Runtime>
std::uint64_t tree(std::uint64_t seed, std::uint64_t weight) {
  const std::uint64_t hash = scramble(seed, 100);
  if (weight == 1)
    return hash;
  const std::uint64_t small = 1 + hash % std::max<std::uint64_t>(weight / 4, 1);
  const std::uint64_t left = (hash >> 40) % 2 == 0 ? small : weight - small;
  return Runtime::both([=] { return tree<Runtime>(hash, left); },
                       [=] { return tree<Runtime>(~hash, weight - left); });
}

inline constexpr std::size_t sort_cutoff = 4096;

template <class Runtime> std::uint64_t merge(keys left, keys right, keys out) {
  if (out.size() <= sort_cutoff) {
    merge_keys(left, right, out);
    return out.size();
  }
  if (left.size() < right.size())
    std::swap(left, right);
  const std::size_t i = left.size() / 2;
  const auto j = static_cast<std::size_t>(
      std::ranges::lower_bound(right, left[i]) - right.begin());
  return Runtime::both(
      [&] {
        return merge<Runtime>(left.subspan(i), right.subspan(j),
                              out.subspan(i + j));
      },
      [&] {
        return merge<Runtime>(left.first(i), right.first(j), out.first(i + j));
      });
}

/// Sorts into `out`. Both spans start with the same keys.
template <class Runtime> std::uint64_t merge_sort(keys scratch, keys out) {
  if (out.size() <= sort_cutoff) {
    sort_keys(out);
    return out.size();
  }
  const std::size_t half = out.size() / 2;
  Runtime::both(
      [&] {
        return merge_sort<Runtime>(out.subspan(half), scratch.subspan(half));
      },
      [&] {
        return merge_sort<Runtime>(out.first(half), scratch.first(half));
      });
  return merge<Runtime>(scratch.first(half), scratch.subspan(half), out);
}

template <class Value>
std::vector<Value> random_values(std::size_t size, std::uint64_t below) {
  std::vector<Value> values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = static_cast<Value>(1 + scramble(i, 2) % below);
  return values;
}

template <class Value> std::uint64_t digest(const std::vector<Value> &values) {
  std::uint64_t hash = 0;
  for (const Value value : values)
    hash = hash * 31 + static_cast<std::uint64_t>(value);
  return hash;
}

template <class Runtime> class workloads {
public:
  explicit workloads(const request &asked)
      : asked_(asked), runtime_(asked.workers) {}

  measurement measure_fib() {
    if (asked_.workload != "fib")
      throw std::invalid_argument("this runtime has only the workload fib");
    return recursion([] { return fib<Runtime>(27); });
  }

  measurement measure() {
    const std::string_view name = asked_.workload;
    if (name == "fib")
      return measure_fib();
    if (name == "queens")
      return recursion([] {
        const board empty{.size = 12};
        return queens<Runtime>(empty, empty.free_squares());
      });
    if (name == "tree")
      return recursion([] { return tree<Runtime>(1, 20'000); });
    if (name == "sort")
      return sort();
    if (name == "matmul")
      return matmul();
    if (name == "sum")
      return sum();
    if (name == "uneven")
      return uneven();
    if (name == "short-loops" || name == "short-calls")
      return short_loops(name == "short-calls");
    if (name == "enter")
      return median_time_after_pause(asked_, [&] { runtime_.enter([] {}); });
    if (name == "wake")
      return median_time_after_pause(asked_, [&] { meet_second_worker(); });
    if (name == "idle") {
      meet_second_worker();
      return idle_cpu_time(asked_);
    }
    throw std::invalid_argument("no workload is called " + std::string(name));
  }

private:
  template <class Body> measurement recursion(Body body) {
    std::uint64_t result = 0;
    return best_time(
        asked_, [&] { runtime_.enter_tasks([&] { result = body(); }); },
        [&] { return result; });
  }

  /// Times a loop that fills `out`, which starts each run as it is now.
  template <class Value, class Body>
  measurement loop(std::vector<Value> &out, Body body) {
    const std::vector<Value> initial = out;
    return best_time(
        asked_, [&] { runtime_.enter(body); }, [&] { return digest(out); },
        [&] { out = initial; });
  }

  measurement sort() {
    const auto input = random_values<std::uint32_t>(1 << 18, 1 << 30);
    std::vector<std::uint32_t> scratch;
    std::vector<std::uint32_t> out;
    return best_time(
        asked_,
        [&] {
          runtime_.enter_tasks([&] { merge_sort<Runtime>(scratch, out); });
        },
        [&] { return digest(out); }, [&] { scratch = out = input; });
  }

  measurement matmul() {
    constexpr std::size_t rows = 1536;
    constexpr std::size_t order = 192;
    const auto a = random_values<float>(rows * order, 7);
    const auto b = random_values<float>(order * order, 5);
    std::vector<float> c(rows * order);
    return loop(c, [&] {
      Runtime::for_even(rows, [&](std::size_t begin, std::size_t end) {
        multiply_rows(a.data(), b.data(), c.data(), order, begin, end);
      });
    });
  }

  measurement sum() {
    const auto values = random_values<std::uint32_t>(1 << 22, 1 << 30);
    std::vector<std::uint64_t> total(1);
    return loop(total, [&] {
      total[0] =
          Runtime::sum(values.size(), [&](std::size_t begin, std::size_t end) {
            return sum_of_hashes(std::span(values).subspan(begin, end - begin));
          });
    });
  }

  // The cost grows with the index, and one iteration in 97 costs 20 times more.
  measurement uneven() {
    std::vector<std::uint64_t> out(3000);
    return loop(out, [&] {
      Runtime::for_uneven(out.size(), [&](std::size_t i) {
        out[i] = scramble(i, i % 97 == 0 ? 20 * i : i);
      });
    });
  }

  /// The pool is entered once for all the loops, or once for each.
  measurement short_loops(bool enter_each) {
    const auto initial = random_values<std::uint32_t>(1 << 15, 1 << 30);
    std::vector<std::uint32_t> cells;
    const auto step = [&] {
      Runtime::for_even(cells.size(), [&](std::size_t begin, std::size_t end) {
        advance(keys(cells).subspan(begin, end - begin));
      });
    };
    const auto steps = [&] {
      for (int i = 0; i < 500; ++i)
        enter_each ? runtime_.enter(step) : step();
    };
    return best_time(
        asked_, [&] { enter_each ? steps() : runtime_.enter(steps); },
        [&] { return digest(cells); }, [&] { cells = initial; });
  }

  // Ends only once another worker has run the forked half.
  void meet_second_worker() {
    if (asked_.workers < 2)
      throw std::invalid_argument("this workload needs two workers");
    std::atomic<bool> met{false};
    runtime_.enter_tasks([&] {
      Runtime::both([&]() -> std::uint64_t { return met.exchange(true); },
                    [&]() -> std::uint64_t {
                      while (!met.load()) {
                      }
                      return 0;
                    });
    });
  }

  const request &asked_;
  Runtime runtime_;
};

} // namespace bench

#endif // FJ_BENCH_WORKLOADS_HPP
