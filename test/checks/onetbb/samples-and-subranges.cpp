// RUN: %check 'forkjoin-*' %s

// Sampled iterations, and bodies that ignore one end of their subrange.

#include <execution>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>
#include <vector>

using Range = tbb::blocked_range<int>;

void samples_into_one_list(std::vector<int> &samples, int n) {
  tbb::parallel_for(1, n, [&](int i) {
    if (i % 1000 == 0)
      samples.push_back(i);
  });
}
// CHECK: :[[@LINE-3]]:7: warning: 'samples' is modified by every iteration of this parallel loop without synchronisation

void too_short_for_two_samples(std::vector<int> &samples) {
  tbb::parallel_for(1, 1500, [&](int i) {
    if (i % 1000 == 0)
      samples.push_back(i);
  });
}

void samples_into_slots(std::vector<std::vector<int>> &samples, int n) {
  tbb::parallel_for(0, n, [&](int i) {
    if (i % 1000 == 0)
      samples[tbb::this_task_arena::current_thread_index()].push_back(i);
  });
}

void counts_evens_in_slots(long *evens, const int *v, int n) {
  tbb::parallel_for(0, n, [&](int i) {
    if (v[i] % 2 == 0)
      ++evens[tbb::this_task_arena::current_thread_index()];
  });
}
// CHECK: :[[@LINE-3]]:9: warning: workers write slots of 'evens' that are 8 bytes apart, so they fight over one cache line

void starts_from_zero(float *v, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &range) {
    for (int i = 0; i < range.end(); ++i)
      v[i] *= 2;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: this loop takes one bound from the whole range, so it writes the elements of other subranges

void runs_to_the_very_end(float *v, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &range) {
    for (int i = range.begin(); i < n; ++i)
      v[i] *= 2;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: this loop takes one bound from the whole range, so it writes the elements of other subranges

void only_reads_before_its_start(const float *v, float *out, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &range) {
    std::vector<float> prefix(range.end());
    for (int i = 0; i < range.end(); ++i)
      prefix[i] = v[i];
    out[range.begin()] = prefix[0];
  });
}

void one_finding_for_a_map(const std::vector<std::string> &words,
                           std::map<std::string, int> &counts) {
  tbb::parallel_for_each(words,
                         [&](const std::string &word) { ++counts[word]; });
}
// CHECK: :[[@LINE-2]]:59: warning: 'counts' is modified by every iteration of this parallel loop without synchronisation

void one_finding_for_overlapping_spans(std::span<int> all) {
  if (all.size() < 4096) {
    for (int &x : all)
      ++x;
    return;
  }
  auto half = all.size() / 2;
  tbb::parallel_invoke(
      [=] { one_finding_for_overlapping_spans(all.first(half + 1)); },
      [=] { one_finding_for_overlapping_spans(all.subspan(half)); });
}
// CHECK: :[[@LINE-2]]:13: warning: for 4096 elements, index 2048 is in two pieces

long narrow_start(const std::vector<long> &v) {
  return std::reduce(std::execution::par, v.begin(), v.end(), 0);
}
// CHECK: :[[@LINE-2]]:10: warning: this initial value's type is narrower than the values that are combined, so every partial result is cut down to it

long wide_start(const std::vector<int> &v) {
  return std::reduce(std::execution::par, v.begin(), v.end(), 0L);
}
