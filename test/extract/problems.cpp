// RUN: %dump-facts %s -- %fj > %t
// RUN: FileCheck %s --implicit-check-not='{{^}}problem' --check-prefixes=CHECK,SERIAL < %t
// RUN: %dump-facts %s -- %fj -fopenmp > %t
// RUN: FileCheck %s --implicit-check-not='{{^}}problem' < %t

#include <fj/annotations.h>

struct FJ_FORK group {};
// CHECK: {{^}}problem 'FJ_FORK has no effect here; it belongs on a function' @[[@LINE-1]]:
FJ_GRAIN void split(FJ_GRAIN int grain);
// CHECK: {{^}}problem 'FJ_GRAIN {{.*}} on a parameter' @[[@LINE-1]]:

/*
#pragma omp parallel
*/
void regions() {
#ifdef _OPENMP
#pragma omp barrier
#endif
#pragma omp barrier
  // SERIAL: {{^}}problem {{.*}} without -fopenmp' @[[@LINE-1]]:1
#pragma omp barrier
}
