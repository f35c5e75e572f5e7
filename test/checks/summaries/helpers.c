// A helper that is too heavy to follow is seen through its summary, however
// late it is called and however deep it lies.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s
// RUN: %forkjoin-tidy --no-cache --require-coverage --fail-on=never %s -- -fopenmp > %t
// RUN: %dump-facts --trace=locks_in_and_around %s -- -fopenmp | FileCheck %s --check-prefix=TRACE

#define TWICE(code) code code
#define TIMES_16(code) TWICE(TWICE(TWICE(TWICE(code))))

static double refine(double x) {
  TIMES_16(TIMES_16(x = x * x + 1;))
  return x;
}
// Each call can be followed, but a function that makes them all cannot.
#define polish(x) (refine(x) + refine(x + 1) + refine(x + 2) + refine(x + 3))

static void add(double *to, double x) {
  *to += polish(x);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'late'
  // CHECK-DAG: :[[@LINE-2]]:{{.*}} warning: 'deep'
  // CHECK-DAG: :[[@LINE-3]]:{{.*}} warning: 'unlocked'
}

double late, deep, locked_inside, locked_around, unlocked;

void after_many_harmless_calls(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    double mine = 0;
    TIMES_16(TWICE(add(&mine, i);))
    add(&late, mine);
  }
}

#define LEVEL(name, next) static void name(double *to, double x) { next(to, polish(x)); }
LEVEL(level1, add) LEVEL(level2, level1) LEVEL(level3, level2) LEVEL(level4, level3)
LEVEL(level5, level4) LEVEL(level6, level5) LEVEL(level7, level6) LEVEL(level8, level7)
LEVEL(level9, level8) LEVEL(level10, level9) LEVEL(level11, level10) LEVEL(level12, level11)

void through_many_levels(double *own, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    level12(&own[i], i);
    level12(&deep, i);
  }
}

static void add_under_lock(double *to, double x) {
#pragma omp critical
  add(to, x);
}

void locks_in_and_around(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    add_under_lock(&locked_inside, i);
#pragma omp critical
    add(&locked_around, i);
    add(&unlocked, i);
  }
}
// TRACE: write &locked_inside {{.*}} holding {{.*}}(summarised)
// TRACE: write &locked_around {{.*}} holding {{.*}}(summarised)
// TRACE: write &unlocked {{.*}}(summarised)

static void copy_if(int is_wanted, double *a, int to, int from) {
  if (is_wanted)
    a[to] = a[from] + polish(0);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'neighbours'
}

void subscripts_and_guards(double *in_place, double *skipped, double *neighbours, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    copy_if(1, in_place, i, i);
    copy_if(0, skipped, i, i + 1);
    copy_if(1, neighbours, i, i + 1);
  }
}

static void descend(double *to, int depth);
static void turn(double *to, int depth) { descend(to, depth - 1); }
static void descend(double *to, int depth) {
  if (depth > 0)
    turn(to, depth);
  *to += polish(depth);
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'recursive'
}

void through_a_recursion(double recursive, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    double mine = 0;
    descend(&mine, 50);
    descend(&recursive, 50);
  }
}

static double *table;
double *make_table(double);
static double look_up(int at) {
  if (!table)
    table = make_table(polish(at));
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'table' {{.*}}; fill it before the fork
  return at;
}

void on_first_use(double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = look_up(i) + (table != 0);
}

static double *weights;
static void weigh(int at) {
  if (weights == 0) {
#pragma omp critical
    weights = make_table(polish(at));
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'weights'
  }
}

void with_half_a_lock(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    weigh(i);
}
