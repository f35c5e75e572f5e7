// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-nested-parallelism,forkjoin-logging-in-task %s -- -fopenmp-version=52

#include <omp.h>
#include <stdio.h>

void combined(double *a, double *b, int n) {
  double sum = 0, lost = 0;
#pragma omp target teams distribute parallel for map(sum) reduction(+ : sum)
  for (int i = 0; i < n; ++i) {
    b[i] = a[i];
    sum += a[i];
    printf("%d", i);
  }
#pragma omp target teams distribute parallel for map(lost)
  for (int i = 0; i < n; ++i)
    lost += a[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'lost'
#pragma omp target teams distribute
  for (int i = 0; i < n; ++i)
    a[i] = a[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'a'
}

void each_team_runs_it_all(double *a, double *b, int n) {
#pragma omp target teams
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] += 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'a'
#pragma omp target teams num_teams(1)
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    b[i] += 1;
}

void reduction_for_teams_only(double *a, int n) {
  double sum = 0;
#pragma omp target teams reduction(+ : sum)
#pragma omp distribute parallel for
  for (int i = 0; i < n; ++i)
    sum += a[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum'
}

void no_barrier_between_teams(double *a, double *b, int n) {
#pragma omp target teams
  {
#pragma omp distribute
    for (int i = 0; i < n; ++i)
      a[i] = i;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'a'
#pragma omp distribute
    for (int i = 0; i < n; ++i)
      b[i] = a[i + 1];
  }
}

void locks_are_per_team(omp_lock_t *lock, int n) {
  int across = 0, locked = 0, within = 0, atomic = 0;
#pragma omp target teams distribute parallel for map(across, locked, atomic)
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    ++across;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'across'
    omp_set_lock(lock);
    ++locked;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'locked'
    omp_unset_lock(lock);
#pragma omp atomic
    ++atomic;
  }
#pragma omp target teams distribute parallel for num_teams(1) map(within)
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    ++within;
  }
}

void team_numbers(int *slots, int *grid, int *first) {
#pragma omp teams
  {
    slots[omp_get_team_num()] += 1;
#pragma omp parallel num_threads(4)
    {
      grid[omp_get_team_num() * 4 + omp_get_thread_num()] += 1;
      if (omp_get_team_num() == 0 && omp_get_thread_num() == 0)
        *first = 1;
    }
  }
}

int target_tasks(int input) {
  int early = 0, awaited = 0, chained = 0;
#pragma omp target nowait map(from : early)
  early = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'early'
#pragma omp target nowait map(from : awaited) map(to : input)
  awaited = ++input;
#pragma omp target nowait map(from : chained) depend(out : chained)
  chained = 1;
#pragma omp target map(chained) depend(in : chained)
  ++chained;
  const int seen = early + input;
#pragma omp taskwait
  return seen + awaited;
}

void copied_at_the_start(int *out, int first) {
  int sum = 0;
#pragma omp taskgroup task_reduction(+ : sum)
  {
#pragma omp target nowait firstprivate(first) in_reduction(+ : sum)
    sum += first;
#pragma omp target nowait in_reduction(+ : sum)
    ++sum;
    ++first;
  }
  *out = sum;
}

static void scale(double *a, int n) {
#pragma omp metadirective when(construct = {target} : distribute parallel for) \
    otherwise(parallel for)
  for (int i = 0; i < n; ++i)
    a[i] *= 2;
}

void variant_for_the_caller(double *a, int n) {
#pragma omp target teams
  scale(a, n);
}

void data_regions_run_on_the_host(double *a, int n) {
  double last;
#pragma omp target data map(to : a[0 : n])
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    last = a[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'last'
}
