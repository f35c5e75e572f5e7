// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s -- -std=c++17 -isystem/usr/include/trilinos

#include <Kokkos_Core.hpp>

double kernels(Kokkos::View<double *> x, Kokkos::View<double **> m, Kokkos::View<double *> total, int n) {
  Kokkos::parallel_for("fill", n, [=](int i) {
    x(i) = x.extent(0);
    m(i, 0) = x(i);
    Kokkos::atomic_add(&total(0), x(i));
  });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(0, n), [=](int i) { total(0) += x(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  Kokkos::parallel_for("shift", n, [=](int i) { x(i) = x(i + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'x'
  double sum = 0;
  Kokkos::parallel_reduce("sum", n, [=](int i, double &part) { part += x(i); }, sum);
  Kokkos::parallel_reduce(n, [&](int i, double &) { sum += x(i); }, sum);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'
  return sum;
}
