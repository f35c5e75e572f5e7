// A thread's own state may hold its number, and a test of that picks one thread.
// RUN: %check forkjoin-shared-accumulator %s

#include <omp.h>

struct State {
  int _tid, misses;
  int tid() const { return _tid; }
};

void reset(State **states, int &errors, int &idle) {
#pragma omp parallel
  {
    const State *own = states[omp_get_thread_num()];
    if (own->tid() == 0)
      errors = 0;
    if (own->misses == 0)
      ++idle;
    // CHECK: :[[@LINE-1]]:9: warning: 'idle' is modified
  }
}

void all_but_one(State *states, int &followers) {
#pragma omp parallel
  if (states[omp_get_thread_num()].tid() != 0)
    ++followers;
  // CHECK: :[[@LINE-1]]:7: warning: 'followers' is modified
}

void read_by_the_rest(State *states, int &limit) {
#pragma omp parallel
  {
    State &own = states[omp_get_thread_num()];
    if (own.tid() == 0)
      limit = 8;
    // CHECK: :[[@LINE-1]]:7: warning: 'limit' is modified by one thread
    own.misses = limit;
  }
}
