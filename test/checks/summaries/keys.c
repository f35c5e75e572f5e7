// An update at a key from data is judged alike through a summary.
// RUN: %check forkjoin-overlapping-access %s

#define TWICE(code) code code
#define TIMES_16(code) TWICE(TWICE(TWICE(TWICE(code))))
static double refine(double x) {
  TIMES_16(TIMES_16(x = x * x + 1;))
  return x;
}
#define polish(x) (refine(x) + refine(x + 1) + refine(x + 2) + refine(x + 3))

struct universe { int size, *cells; } *universes;
struct particle { int levels, universe[8], stream; unsigned long seeds[3]; } *particles;
long *visits;
void start(struct particle *);

static void check(struct particle *p) {
  for (int level = 0; level < p->levels; ++level) {
    struct universe *u = &universes[p->universe[level]];
    for (int at = 0; at < u->size; ++at)
      if (polish(at) > 0)
        ++visits[u->cells[at]];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: iterations with equal keys update the same element of 'visits'
  }
}

static void transport(struct particle *p) {
  if (polish(p->levels) > 0)
    check(p);
}

void histories(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct particle p;
    start(&p);
    transport(&p);
  }
}

// A generator's state is no count, however often it is stepped.
static void step(unsigned long *seed) { *seed = 6364136223846793005 * *seed + 1; }

void events(const int *queue, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct particle *p = &particles[queue[i]];
    unsigned long *seed = &p->seeds[p->stream];
    step(seed);
    step(seed);
  }
}
