// RUN: %check forkjoin-nested-parallelism,forkjoin-blocking-call %s

#include <fj/fj.hpp>
#include <future>
#include <thread>

int work(int);

void threads(int n, int *out) {
  fj::parallel_for(0, n, [](int i) {
    std::thread(work, i).detach();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::thread{{.*}}' starts a thread inside a parallel loop
  });
  fj::parallel_for(0, n, [&](int i) {
    auto left = std::async(std::launch::async, work, i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::async' starts a thread inside a parallel loop
    const int right = work(-i);
    out[i] = left.get() + right;
  });
}

void one_thread_runs_a_loop(int n, int *out) {
  std::jthread background(
      [=] { fj::parallel_for(0, n, [=](int i) { out[i] = work(i); }); });
  work(0);
}

void two_runtimes(int n, int **a) {
  fj::parallel_for(0, n, [&](int i) {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} runs OpenMP workers inside a parallel loop of fj, and the two share no limit on threads
    for (int j = 0; j < n; ++j)
      a[i][j] = 0;
  });
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    fj::parallel_for(0, n, [&](int j) { a[i][j] = 0; });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::parallel_for' runs fj workers inside a parallel loop of OpenMP
}

void two_pools(fj::pool &outer, fj::pool &inner, int n) {
  outer.invoke([&] {
    inner.invoke([n] { work(n); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a task on 'outer' waits for work on 'inner', so its pool stalls or keeps adding threads
  });
}

void one_pool(fj::pool &pool, int n) {
  pool.invoke([&] { pool.invoke([n] { work(n); }); });
}

void perfect_nest(int rows, int columns, int **a) {
  fj::parallel_for(0, rows, [&](int i) {
    fj::parallel_for(0, columns, [&](int j) { a[i][j] = 0; });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: these parallel loops are perfectly nested, {{.*}}; make them one loop with 'fj::parallel_for_2d'
  });
}

void imperfect_nests(int rows, int columns, const int *lengths, int **a) {
  fj::parallel_for(0, rows, [&](int i) {
    fj::parallel_for(0, lengths[i], [&](int j) { a[i][j] = 0; });
  });
  fj::parallel_for(0, rows, [&](int i) {
    fj::parallel_for(i, columns, [&](int j) { a[i][j] = 0; });
  });
  fj::parallel_for(0, rows, [&](int i) {
    const int value = work(i);
    fj::parallel_for(0, columns, [&](int j) { a[i][j] = value; });
  });
}

void one_pool_under_a_loop(fj::pool &pool, int n) {
  pool.invoke([&] {
    fj::parallel_for(0, n, [&](int i) { pool.invoke([i] { work(i); }); });
  });
}
