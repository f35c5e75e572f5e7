// RUN: %check forkjoin-non-associative-combine %s

// OpenMP adds the partial results of a '-' reduction.
long minus_clause(const long *v, int n) {
  long total = 0;
#pragma omp parallel for reduction(- : total)
  for (int i = 0; i < n; ++i)
    total -= v[i];
  return total;
}

// The variable's own value is used once.
long starts_from_ten(const long *v, int n) {
  long total = 10;
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < n; ++i)
    total += v[i];
  return total;
}

#pragma omp declare reduction(product:long : omp_out *= omp_in)                \
    initializer(omp_priv = 1)
long declared_product(const long *v, int n) {
  long total = 1;
#pragma omp parallel for reduction(product : total)
  for (int i = 0; i < n; ++i)
    total *= v[i];
  return total;
}

double mean_of_means(const double *v, long lo, long hi) {
  if (hi - lo < 4096) {
    double sum = 0;
    for (long i = lo; i < hi; ++i)
      sum += v[i];
    return sum / (hi - lo);
  }
  long mid = (lo + hi) / 2;
  double left;
#pragma omp task shared(left)
  left = mean_of_means(v, lo, mid);
  double right = mean_of_means(v, mid, hi);
#pragma omp taskwait
  return (left + right) / 2;
}
// CHECK: :[[@LINE-2]]:3: warning: the mean of the two halves' results depends on how the input is split
