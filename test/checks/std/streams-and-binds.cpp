// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s

#include <cstdio>
#include <fstream>
#include <functional>
#include <iostream>
#include <thread>

void streams(std::ofstream &file, std::ofstream *files, FILE *locked, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    file << i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'file'
    files[i] << i;
    std::cout << i;
    std::fprintf(locked, "%d", i);
  }
}

void add(long &to, long amount) { to += amount; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'shared'

void placeholders(long *own, long &shared, int n) {
  using std::placeholders::_1;
  const auto increment = std::bind(add, _1, 1);
  const auto gather = std::bind(add, std::ref(shared), _1);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    increment(own[i]);
    gather(i);
  }
}
