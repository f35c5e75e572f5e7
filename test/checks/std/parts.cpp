// References and iterators into the standard library's objects.
// REQUIRES: libcxx
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s -- %libcxx

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <tuple>
#include <vector>

void maps(std::map<int, long> &sizes, std::map<int, long> &first, std::map<int, long> &cache, long *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (sizes.count(i + 1) && sizes.find(i + 2) != sizes.end())
      sizes.at(i) += i;
    sizes.find(i)->second += 1;
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    first.find(0)->second += i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'first
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    out[i] = cache.emplace(i, i).first->second;
  }
}

void vectors(std::vector<long> &stack, std::vector<long> &pool, std::vector<std::vector<long>> &rows, long *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    rows[i].back() += i;
    *std::max_element(rows[i].begin(), rows[i].end()) = 0;
    stack.back() += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'stack'
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::vector<long>::iterator found;
#pragma omp critical
    {
      pool.push_back(i);
      // CHECK: warning: {{.*}}'pool'
      found = std::lower_bound(pool.begin(), pool.end(), i);
    }
    out[i] = *found;
  }
}

void tuples(std::tuple<long, double> &both, std::pair<long, long> &pair, std::optional<long> &maybe, int n) {
#pragma omp parallel sections
  {
    std::get<0>(both) = std::get<0>(pair) = 1;
#pragma omp section
    std::get<double>(both) = pair.second = 2;
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::get<double>(both) += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'both'
    maybe.value() += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'maybe'
  }
}

void swaps_and_draws(std::vector<double> &best, double *out, int n) {
  std::normal_distribution<double> bell;
  std::uniform_real_distribution<double> flat;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::minstd_rand engine(i);
    out[i] = flat(engine);
    out[i] += bell(engine);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'bell'
    std::vector<double> own(i);
    own.swap(best);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'best'
  }
}
