// RUN: %check 'forkjoin-*' %s

// Reductions that OpenMP accepts, but whose result depends on the threads.

#pragma omp declare reduction(minus:long : omp_out -= omp_in)                  \
    initializer(omp_priv = 0)
long declared_difference(const long *v, int n) {
  long total = 0;
#pragma omp parallel for reduction(minus : total)
  for (int i = 0; i < n; ++i)
    total -= v[i];
  return total;
}
// CHECK: :[[@LINE-5]]:44: warning: this combiner is not associative, so the result depends on how the input is split

#pragma omp declare reduction(mean:double : omp_out = (omp_out + omp_in) / 2)
double declared_mean(const double *v, int n) {
  double level = 0;
#pragma omp parallel for reduction(mean : level)
  for (int i = 0; i < n; ++i)
    level += v[i];
  return level;
}
// CHECK: :[[@LINE-5]]:43: warning: this combiner is not associative, so the result depends on how the input is split

#pragma omp declare reduction(times:long : omp_out *= omp_in)
long product_from_zero(const long *v, int n) {
  long total = 1;
#pragma omp parallel for reduction(times : total)
  for (int i = 0; i < n; ++i)
    total *= v[i];
  return total;
}
// CHECK: :[[@LINE-8]]:37: warning: every thread starts this reduction from a value that is no identity of its combiner

#pragma omp declare reduction(product:long : omp_out *= omp_in)                \
    initializer(omp_priv = 1)
long product_from_one(const long *v, int n) {
  long total = 1;
#pragma omp parallel for reduction(product : total)
  for (int i = 0; i < n; ++i)
    total *= v[i];
  return total;
}

#pragma omp declare reduction(least:long : omp_out =                           \
                                  omp_in < omp_out ? omp_in : omp_out)         \
    initializer(omp_priv = omp_orig)
long least_from_the_original(const long *v, int n) {
  long low = v[0];
#pragma omp parallel for reduction(least : low)
  for (int i = 0; i < n; ++i)
    low = v[i] < low ? v[i] : low;
  return low;
}

struct span {
  long sum, count;
};
static void merge(struct span *into, const struct span *from) {
  into->sum += from->sum;
  into->count += from->count;
}
#pragma omp declare reduction(merge : struct span : merge(&omp_out, &omp_in))
struct span merged_by_a_function(const long *v, int n) {
  struct span all = {0, 0};
#pragma omp parallel for reduction(merge : all)
  for (int i = 0; i < n; ++i) {
    all.sum += v[i];
    ++all.count;
  }
  return all;
}

double product_under_a_sum(const double *p, int n) {
  double chance = 1;
#pragma omp parallel for reduction(+ : chance)
  for (int i = 0; i < n; ++i)
    chance *= p[i];
  return chance;
}
// CHECK: :[[@LINE-3]]:5: warning: 'chance' is updated with another operator than its 'reduction' clause names, so the result depends on how the input is split; use one operator for both

long sum_under_a_maximum(const long *v, int n) {
  long total = 0;
#pragma omp parallel for reduction(max : total)
  for (int i = 0; i < n; ++i)
    total += v[i];
  return total;
}
// CHECK: :[[@LINE-3]]:5: warning: 'total' is updated with another operator than its 'reduction' clause names, so the result depends on how the input is split; use one operator for both

// Scaling each thread's share scales the sum.
double scaled_after_the_loop(const double *v, double step, int n) {
  double area = 0;
#pragma omp parallel reduction(+ : area)
  {
#pragma omp for
    for (int i = 0; i < n; ++i)
      area += v[i];
    area *= step;
  }
  return area;
}

// The longest of the threads' totals is what is wanted.
double busiest_thread(const double *cost, int n) {
  double load = 0;
#pragma omp parallel reduction(max : load)
#pragma omp for
  for (int i = 0; i < n; ++i)
    load += cost[i];
  return load;
}
