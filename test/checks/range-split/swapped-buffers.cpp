// RUN: %check 'forkjoin-*' %s

// A merge sort that swaps its buffers at each level, and merges in parallel.

#include <algorithm>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <vector>
using std::size_t;
template <class I, class O> void copy_all(I first, I last, O to) {
  if (std::distance(first, last) > 10000) {
    tbb::parallel_for(
        tbb::blocked_range<size_t>(0, std::distance(first, last), 10000),
        [&](const tbb::blocked_range<size_t> &r) {
          std::copy(first + r.begin(), first + r.end(), to + r.begin());
        });
    return;
  }
  std::copy(first, last, to);
}
template <class S, class D>
void merge_runs(S src, D dest, size_t p1, size_t r1, size_t p2, size_t r2,
                size_t p3) {
  if (r1 == p1) {
    copy_all(src + p2, src + r2, dest + p3);
    return;
  }
  if (r1 - p1 + r2 - p2 <= 10000) {
    std::merge(src + p1, src + r1, src + p2, src + r2, dest + p3);
    return;
  }
  size_t q1 = p1 + (r1 - p1) / 2;
  size_t q2 = std::distance(src, std::lower_bound(src + p2, src + r2, src[q1]));
  size_t q3 = p3 + (q1 - p1) + (q2 - p2);
  tbb::parallel_invoke([=] { merge_runs(src, dest, p1, q1, p2, q2, p3); },
                       [=] { merge_runs(src, dest, q1, r1, q2, r2, q3); });
}
template <class S, class D>
void sort_into(S src, D dest, size_t begin, size_t end) {
  size_t n = end - begin;
  if (n <= 10000) {
    std::copy(src + begin, src + end, dest + begin);
    std::stable_sort(dest + begin, dest + end);
  } else {
    size_t middle = begin + n / 2;
    tbb::parallel_invoke([=] { sort_into(dest, src, begin, middle); },
                         [=] { sort_into(dest, src, middle, end); });
    merge_runs(src, dest, begin, middle, middle, end, begin);
  }
}
template <class I> void merge_sort(I first, I last) {
  size_t length = std::distance(first, last);
  int *tmp = new int[length];
  copy_all(first, last, tmp);
  sort_into(tmp, first, 0, length);
}
void given(std::vector<int> &v) { merge_sort(v.begin(), v.end()); }
void local(size_t n) {
  std::vector<int> v;
  v.resize(n);
  merge_sort(v.begin(), v.end());
}
