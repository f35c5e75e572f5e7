// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// The tasks of a pool with one thread run beside their parent, and in turn.

#include "Inputs/queue-pool.h"
#include <fj/executor.hpp>
#include <unistd.h>

long local(int n) {
  long total = 0;
  Crew crew(1);
  for (int i = 0; i < n; ++i)
    crew.post([&, i] { total += i; sleep(1); });
  crew.settle();
  return total;
}

long besideParent() {
  long total = 0;
  Crew crew(1);
  crew.post([&] { ++total; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  ++total;
  crew.settle();
  return total;
}

Crew background(1);

struct Journal {
  Journal() : listed(1), many(4) { owned = std::make_unique<Crew>(1); }
  void write(int n);

  Crew inPlace{1}, listed, many;
  std::unique_ptr<Crew> owned;
  fj::executor serial{fj::single_thread()}, fixed{fj::fixed_threads(1)};
  fj::executor wide{fj::fixed_threads(2)};
  long a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, lines = 0, bytes = 0;
};

void Journal::write(int n) {
  for (int i = 0; i < n; ++i) {
    inPlace.post([this] { ++a; });
    listed.post([this] { ++b; });
    owned->post([this] { ++c; });
    background.post([this] { ++d; });
    serial.submit([this] { ++e; });
    fixed.submit([this] { ++f; });
    many.post([this] { ++lines; });
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}lines'
    wide.submit([this] { ++bytes; });
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}bytes'
  }
}

long localExecutor(int n) {
  long total = 0;
  {
    fj::executor serial(fj::single_thread());
    for (int i = 0; i < n; ++i)
      serial.submit([&] { ++total; });
  }
  return total;
}
