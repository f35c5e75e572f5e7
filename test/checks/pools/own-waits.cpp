// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// A user's own ways of waiting for a pool's tasks, round after round.

#include "Inputs/queue-pool.h"
#include <atomic>
#include <latch>

void latches(Crew &crew, long *out, int n) {
  for (int round = 0; round < 9; ++round) {
    std::latch done(n);
    for (int i = 0; i < n; ++i)
      crew.post([&, i] {
        out[i] += round;
        done.count_down();
      });
    done.wait();
  }
}

long oneLatch(Crew &crew, int n) {
  long total = 0;
  std::latch done(n);
  for (int i = 0; i < n; ++i)
    crew.post([&, i] {
      total += i;
      // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
      done.count_down();
    });
  done.wait();
  return total;
}

template <class F> std::future<void> later(Crew &crew, F work) {
  auto job = std::make_shared<std::packaged_task<void()>>(work);
  std::future<void> done = job->get_future();
  crew.post([job] { (*job)(); });
  return done;
}

long futures(Crew &crew, int n) {
  long serial = 0, together = 0;
  for (int i = 0; i < n; ++i)
    later(crew, [&] { ++serial; }).get();
  std::vector<std::future<void>> all;
  for (int i = 0; i < n; ++i)
    all.push_back(later(crew, [&] { ++together; }));
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'together'
  for (std::future<void> &done : all)
    done.get();
  return serial + together;
}
