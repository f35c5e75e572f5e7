// A guard owns its lock or does not, and a lock held on some paths is not held.
// RUN: %check forkjoin-shared-accumulator %s

#include <mutex>

std::mutex mutex;
using Guard = std::unique_lock<std::mutex>;

void deferred(int n, long before, long during, long after) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard guard(mutex, std::defer_lock);
    before += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'before'
    guard.lock();
    during += i;
    guard.unlock();
    after += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'after'
  }
}

void tried(int n, long untested, long owned, long refused) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard guard(mutex, std::try_to_lock);
    untested += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'untested'
    if (guard.owns_lock())
      owned += i;
    else
      refused += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'refused'
  }
}

void tried_and_then_taken(int n, long sum) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard guard(mutex, std::try_to_lock);
    if (!guard)
      guard.lock();
    sum += i;
  }
}

void adopted(int n, long inside, long outside) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    mutex.lock();
    {
      std::lock_guard guard(mutex, std::adopt_lock);
      inside += i;
    }
    outside += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'outside'
  }
}

void moved(int n, long kept, long lost) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard first(mutex);
    {
      Guard second(std::move(first));
      kept += i;
    }
    lost += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'lost'
  }
}

static Guard enter() { return Guard(mutex); }

void returned(int n, long kept, long dropped) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    enter();
    dropped += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'dropped'
    Guard guard = enter();
    kept += i;
  }
}

void on_some_paths(int n, long on_those, long on_all) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard guard(mutex, std::defer_lock);
    if (i % 2)
      guard.lock();
    if (i % 2)
      on_those += i;
    on_all += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'on_all'
  }
}
