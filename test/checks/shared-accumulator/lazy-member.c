// A member that fills itself is one finding, whichever object is shared.
// RUN: %check forkjoin-shared-accumulator %s

struct image { int *table, reads; };
int *make_table(void);

static void touch(struct image *image) {
  if (!image->table)
    image->table = make_table();
  // CHECK: :[[@LINE-1]]:5: warning: 'left'{{.*}}fill it before the fork
}
static void count(struct image *image) { ++image->reads; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'first'
// CHECK-DAG: :[[@LINE-2]]:{{.*}} warning: 'second'

void compare(struct image *left, struct image *right) {
#pragma omp parallel
  touch(left);
#pragma omp parallel
  touch(right);
}

void tally(struct image *first, struct image *second) {
#pragma omp parallel
  count(first);
#pragma omp parallel
  count(second);
}
