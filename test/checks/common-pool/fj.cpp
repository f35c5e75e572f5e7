// RUN: %check forkjoin-common-pool %s --check-prefix=DEFAULT
// RUN: %check forkjoin-common-pool %s \
// RUN:   --config='{CheckOptions: {forkjoin-common-pool.StrictMode: true}}'
// DEFAULT-NOT: note:

#include <fj/fj.hpp>

void work(int);

void made_but_not_used(int n) {
  fj::pool pool(4);
  fj::parallel_for(0, n, work);
  // CHECK: :[[@LINE-1]]:3: warning: 'fj::parallel_for' runs on the process-wide pool, where it competes with unrelated work
  // CHECK: :[[@LINE-3]]:12: note: a pool is
}

void used_for_half_the_work(fj::pool &pool, int n) {
  pool.invoke([n] { fj::parallel_for(0, n, work); });
  fj::parallel_for(n, 2 * n, work);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::parallel_for' runs on the process-wide pool
}

static void run_all(int n) { fj::parallel_for(0, n, work); }

void used(int n) {
  fj::pool pool(4);
  pool.invoke([n] { run_all(n); });
}

void none_in_reach(int n) { fj::parallel_for(0, n, work); }

void openmp_has_no_choice(int n) {
  fj::pool pool(4);
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    work(i);
}

void given_as_a_parameter(fj::pool &, int n) {
  fj::parallel_for(0, n, work);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::parallel_for' runs on the process-wide pool
}

struct Service {
  void run(int n) {
    fj::parallel_for(0, n, work);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::parallel_for' runs on the process-wide pool
  }
  fj::pool pool{2};
};

void asked_for_by_name(fj::pool &) {
  fj::common_pool().invoke([] { work(0); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}invoke' runs on the process-wide pool
}
