// A template is judged by its instantiations, and reports once.
// RUN: %check 'forkjoin-*' %s

#include <fj/annotations.h>

template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}

template <class Group, class... Bodies> void unused_fold(Bodies... bodies) {
  Group group;
  (group.run(bodies), ...);
  group.template wait<sizeof...(Bodies)>();
}

template <class T> struct Unused : T::Base {
  typename T::Value total;
  void add(T &values) {
    auto [first, last] = values.bounds();
    for_each_index(last - first, [&, this](auto i) { total += values[i]; });
#pragma omp parallel for reduction(+ : total) schedule(static, T::Chunk)
    for (auto each : values)
      if constexpr (requires { each.weight; })
        total += each.weight;
  }
#pragma omp declare reduction(merge:T : omp_out.merge(omp_in))
};

template <class T> struct Unused<T *> {
  template <int N> friend void split(Unused self) {
#pragma omp task if (N > 0)
    split<N / 2>(self);
  }
};

auto unused_lambda = [](auto &self, auto... rest) {
  for_each_index(1, [&](auto) { self(self, rest...); });
};

template <class T> T sum(const T *values, int count) {
  T total = 0;
  for_each_index(count, [&](int i) { total += values[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'total' {{.*}} [forkjoin-shared-accumulator]
  return total;
}

template int sum(const int *, int);
template double sum(const double *, int);
