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
