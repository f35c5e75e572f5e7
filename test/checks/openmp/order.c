// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s -- -fopenmp-version=52

#include <omp.h>

int input(int);

void ordered_blocks(int *behind, int *ahead, int n) {
#pragma omp parallel for ordered
  for (int i = 1; i < n; ++i) {
    behind[i] = input(i);
    ahead[i] = input(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'ahead'
#pragma omp ordered
    behind[i] += behind[i - 1] + ahead[i + 1];
  }
}

void doacross(int (*m)[64], int *late, int (*row_only)[64], int n) {
  int i, j;
#pragma omp parallel for ordered(2)
  for (i = 1; i < n; ++i)
    for (j = 1; j < 64; ++j) {
#pragma omp ordered doacross(sink : i - 1, j) doacross(sink : i, j - 1)
      m[i][j] = m[i - 1][j] + m[i][j - 1];
#pragma omp ordered doacross(source :)
    }
#pragma omp parallel for ordered(1)
  for (i = 1; i < n; ++i) {
#pragma omp ordered doacross(sink : i - 1)
#pragma omp ordered doacross(source :)
    late[i] = late[i - 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'late'
  }
#pragma omp parallel for ordered(2)
  for (i = 1; i < n; ++i)
    for (j = 1; j < 64; ++j) {
#pragma omp ordered doacross(sink : i, j - 1)
      row_only[i][j] = row_only[i - 1][j];
      // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'row_only'
#pragma omp ordered doacross(source :)
    }
}

void transformed(int (*m)[64], int *blocks, int *shifted, int n) {
  int i, j;
#pragma omp parallel for
#pragma omp tile sizes(4, 4)
  for (i = 0; i < n; ++i)
    for (j = 0; j < 64; ++j) {
      m[i][j] += 1;
      blocks[i / 4] += 1;
    }
#pragma omp parallel for
#pragma omp unroll partial(2)
  for (i = 0; i < n; ++i)
    shifted[i] = shifted[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'shifted'
}

void scopes(int *out) {
  int merged = 0, unmerged = 0, parts[2] = {0};
#pragma omp parallel
  {
#pragma omp scope reduction(+ : merged)
    ++merged;
#pragma omp scope reduction(+ : unmerged) nowait
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'unmerged'
    ++unmerged;
#pragma omp for reduction(+ : parts) nowait
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parts'
    for (int i = 0; i < 8; ++i)
      ++parts[i % 2];
    out[omp_get_thread_num()] = merged + unmerged + parts[1];
  }
}

void tasks(int depth) {
  int included = 0, maybe = 0, in_set = 0, after_set = 0, passed_on = 0, gate;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task final(1)
    for (int i = 0; i < 2; ++i) {
#pragma omp task
      ++included;
    }
#pragma omp task final(depth > 3)
    for (int i = 0; i < 2; ++i) {
#pragma omp task
      ++maybe;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'maybe'
    }
#pragma omp task depend(inoutset : gate)
    after_set = ++in_set;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'in_set'
#pragma omp task depend(inoutset : gate)
    passed_on = ++in_set;
#pragma omp task depend(in : gate)
    ++after_set;
#pragma omp taskwait depend(in : gate) nowait
    // CHECK: warning: 'passed_on'
    ++passed_on;
  }
}

void team_size_outside_a_region(int n) {
  int count = 0, alone = 0;
  if (omp_get_num_threads() == 1) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      ++count;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'count'
  }
#pragma omp parallel
  if (omp_get_num_threads() == 1)
    ++alone;
}

int flag_read_again(void) {
  int flag = 0, copy = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
#pragma omp atomic write
    flag = 1;
  } else if (omp_get_thread_num() == 1) {
    int seen = 0;
    while (!seen) {
#pragma omp atomic read
      seen = flag;
    }
    copy = flag;
  }
  return copy;
}

int flag_read_with_no_wait(void) {
  int raised = 0, copy = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
#pragma omp atomic write
    raised = 1;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'raised'
  } else if (omp_get_thread_num() == 1) {
    copy = raised;
  }
  return copy;
}
