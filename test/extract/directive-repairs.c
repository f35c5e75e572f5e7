// RUN: %dump-facts %s -- -fopenmp > %t
// RUN: FileCheck %s --implicit-check-not='{{^}}repair' < %t

void use(int *);

double sum(const double *values, int count) {
  double total = 0;
#pragma omp parallel for // The clause goes before this comment.
  for (int i = 0; i < count; ++i)
    if (values[i] > 0)
      total += values[i];
  // CHECK: {{^}}repair 'total' @[[@LINE-4]]:1
  // CHECK-NEXT: edit @[[@LINE-5]]:25 @[[@LINE-5]]:25 ' reduction(+:total)'
  return total;
}

void inner_counter(int **cells, int count) {
  int column;
#pragma omp parallel for
  for (int row = 0; row < count; ++row)
    for (column = 0; column < count; ++column)
      cells[row][column] = 0;
  // CHECK: {{^}}repair 'column' @[[@LINE-4]]:1
  // CHECK-NEXT: ' private(column)'
  for (column = 0; column < count; ++column)
    cells[0][column] = 1;
}

void tasks(int *value) {
#pragma omp task
  use(value);
  // CHECK: {{^}}repair @[[@LINE-2]]:1
  // CHECK-NEXT: ' if(0)'
#pragma omp task if (*value)
  use(value);
}

int no_clause_keeps_the_meaning(int *out, int count) {
  int running = 0, mixed = 1, truncated = 0, last, sometimes = 0, aliased = 0;
  int listed = 0;
  use(&aliased);
#pragma omp parallel for shared(listed)
  for (int i = 0; i < count; ++i) {
    out[i] = running += i;
    mixed += i;
    mixed *= 2;
    truncated += 0.5 * i;
    last = i;
    if (i % 2)
      sometimes = i;
    out[i] += sometimes;
    aliased += i;
    listed += i;
  }
  return last;
}
