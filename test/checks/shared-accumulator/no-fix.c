// No clause keeps the meaning of these loops, so fixing leaves them as they are.
// RUN: %check forkjoin-shared-accumulator %s
// RUN: cp %s %t.c
// RUN: %tidy -load=%plugin --config={} -checks=-*,forkjoin-shared-accumulator --fix %t.c -- -fopenmp
// RUN: diff %s %t.c

int work(int);

void running_sum_is_read(int *out, int n) {
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    out[i] = sum += work(i);
  // CHECK: :[[@LINE-1]]:14: warning: 'sum' is modified
}

int last_value_is_read(int n) {
  int last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    last = work(i);
  // CHECK: :[[@LINE-1]]:5: warning: 'last' is modified
  return last;
}

int order_matters(int n) {
  int hash = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    hash = hash * 31 + work(i);
  // CHECK: :[[@LINE-1]]:5: warning: 'hash' is modified
  return hash;
}

int named_in_a_clause(int n) {
  int sum = 0;
#pragma omp parallel for shared(sum)
  for (int i = 0; i < n; i++)
    sum += work(i);
  // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified
  return sum;
}

int address_is_taken(int **escape, int n) {
  int sum = 0;
  *escape = &sum;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    sum += work(i);
  // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified
  return sum;
}

#define PARALLEL_FOR _Pragma("omp parallel for")
int directive_in_macro(int n) {
  int sum = 0;
  PARALLEL_FOR
  for (int i = 0; i < n; i++)
    sum += work(i);
  // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified
  return sum;
}
