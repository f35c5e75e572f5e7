// What StrictMode makes of fj.
// RUN: %check 'forkjoin-*' %s -config='{CheckOptions: {StrictMode: true}}'
#include <fj/fj.hpp>

#include <functional>

long work(int);

void forgets_its_pool_bad(long *out, int n) {
  fj::pool pool(4);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-common-pool]
  fj::parallel_for(0, n, [&](int i) { out[i] = work(i); });
}

void falls_on_the_common_pool_bad(fj::pool &pool, long *out, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-common-pool]
  fj::parallel_for(0, n, [&](int i) { out[i] = work(i); });
}

long names_the_common_pool_bad(fj::pool &pool) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-common-pool]
  return fj::common_pool().invoke([] { return work(0); });
}

void enters_the_pool_ok(fj::pool &pool, long *out, int n) {
  pool.invoke([&] { fj::parallel_for(0, n, [&](int i) { out[i] = work(i); }); });
}

long structured_join_ok() {
  auto task = fj::fork([] { return work(0); });
  const long own = work(1);
  return task.join() + own;
}

double deterministic_sum_ok(const double *values, int n) {
  return fj::parallel_reduce(0, n, 0.0, [&](int i) { return values[i]; }, std::plus<>());
}

long striped_counter_ok(int n) {
  fj::striped_counter total;
  fj::parallel_for(0, n, [&](int i) { total.add(work(i)); });
  return total.value();
}
