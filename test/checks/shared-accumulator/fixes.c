// RUN: %check-fix forkjoin-shared-accumulator %s

int work(int);

int sum(int n) {
  int total = 0;
#pragma omp parallel for schedule(static) // The comment stays last.
  // FIXED: parallel for schedule(static) reduction(+:total) // The comment stays last.
  for (int i = 0; i < n; i++)
    total += work(i);
  return total;
}

int difference_and_count(int n) {
  int left = 100, count = 0;
#pragma omp parallel for
  // FIXED: parallel for {{reduction\(\+:left\) reduction\(\+:count\)|reduction\(\+:count\) reduction\(\+:left\)}}{{$}}
  for (int i = 0; i < n; i++)
    if (work(i)) {
      left = left - i;
      count++;
    }
  return left + count;
}

double product(int n) {
  double all = 1;
#pragma omp parallel for \
    schedule(dynamic)
  // FIXED: {{^}}    schedule(dynamic) reduction(*:all){{$}}
  for (int i = 0; i < n; i++)
    all *= work(i);
  return all;
}

int mask(int n) {
  int bits = 0;
#pragma omp parallel
#pragma omp for
  // FIXED: #pragma omp for reduction(|:bits){{$}}
  for (int i = 0; i < n; i++)
    bits |= work(i);
  return bits;
}

int written_twice(int n) {
  int total = 0;
#pragma omp parallel for
  // FIXED: parallel for reduction(+:total){{$}}
  for (int i = 0; i < n; i++) {
    total += work(i);
    total += work(-i);
  }
  return total;
}

void inner_counter(int (*cells)[64], int n) {
  int column;
#pragma omp parallel for
  // FIXED: parallel for private(column){{$}}
  for (int row = 0; row < n; row++)
    for (column = 0; column < 64; column++)
      cells[row][column] = 0;
}

void temporary(int *out, int n) {
  int value;
#pragma omp parallel for
  // FIXED: parallel for private(value){{$}}
  for (int i = 0; i < n; i++) {
    value = work(i);
    out[i] = value * value;
  }
}

int in_taskloop(int n) {
  int total = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop
  // FIXED: taskloop reduction(+:total){{$}}
  for (int i = 0; i < n; i++)
    total += work(i);
  return total;
}
