// Stock clangd skips the bodies in headers, and would see none of these mistakes.
// RUN: env FORKJOIN_COMPARE_TOOLS=1 %check forkjoin-shared-accumulator,forkjoin-blocking-call %s

#include "Inputs/helpers.h"
#include <algorithm>
#include <execution>
#include <future>
#include <memory>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_reduce.h>
#include <vector>

void header_helper_bad() {
  tbb::parallel_for(0, 99, [](int) { pause_briefly(); });
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-blocking-call]
}

void header_wrapper_bad(int &total) {
  for_each_row(99, [&](auto row) { total += row; });
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
}

void generic_index_bad(int &total) {
  tbb::parallel_for(0, 99, [&](auto i) { total += i; });
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
}

void generic_element_ok(std::vector<int> &values) {
  tbb::parallel_for_each(values, [](auto &value) { add_to(value, 1); });
}

int generic_reduce_bad(int &chunks) {
  return tbb::parallel_reduce(
      tbb::blocked_range(0, 99), 0,
      [&](const auto &range, auto sum) -> int { return ++chunks, sum + range.size(); },
      // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
      [](auto left, auto right) { return left + right; });
}

template <class Value> struct Summer {
  Value *total;
  void operator()(const tbb::blocked_range<int> &range) const { *total += range.size(); }
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
};

void functor_template_bad(long &total) {
  tbb::parallel_for(tbb::blocked_range(0, 99), Summer<long>{&total});
}

void generic_policy_bad(std::vector<int> &values, int &total) {
  std::for_each(std::execution::par, values.begin(), values.end(), [&](auto value) { total += value; });
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
}

void generic_async_bad(int &total) {
  const auto add = [&](auto amount) -> void { total += amount; };
  // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
  auto first = std::async(std::launch::async, add, 1);
  auto second = std::async(std::launch::async, add, 2);
  first.get();
  second.get();
}

template <class Value> struct Tally {
  explicit Tally(Value &total) {
    tbb::parallel_for(0, 99, [&](int i) { total += i; });
    // CHECK: :[[@LINE-1]]:{{.*}} [forkjoin-shared-accumulator]
  }
};

void constructed_by_library_bad(int &total) { auto tally = std::make_shared<Tally<int>>(total); }
