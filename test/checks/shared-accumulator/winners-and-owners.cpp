// RUN: %check 'forkjoin-*' %s

// Winning an element, or owning it, protects that element and nothing else.

#include <atomic>
#include <omp.h>
#include <vector>

long counts_what_it_wins(std::atomic<bool> *seen, const int *edge, int *parent, int n) {
  long reached = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (!seen[edge[i]].exchange(true)) {
      parent[edge[i]] = i;
      ++reached;
    }
  return reached;
}
// CHECK: :[[@LINE-4]]:9: warning: 'reached' is modified by every iteration of this parallel loop without synchronisation

long one_winner_in_all(std::atomic<bool> &seen, int n) {
  long reached = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (!seen.exchange(true))
      ++reached;
  return reached;
}

void collects_what_it_owns(const int *list, std::vector<int> *lists, std::vector<int> &all, int n) {
#pragma omp parallel
  for (int i = 0; i < n; ++i)
    if (list[i] % omp_get_num_threads() == omp_get_thread_num()) {
      lists[list[i]].push_back(i);
      all.push_back(i);
    }
}
// CHECK: :[[@LINE-3]]:7: warning: 'all' is modified by every thread of this parallel region without synchronisation

int owner_of_the_log();
void one_owner_in_all(std::vector<int> &all, int n) {
#pragma omp parallel
  for (int i = 0; i < n; ++i)
    if (owner_of_the_log() == omp_get_thread_num())
      all.push_back(i);
}

long common_neighbours(int **neighbours, const int *degree, int n) {
  long total = 0;
#pragma omp parallel for
  for (int u = 0; u < n; ++u)
    for (int k = 0; k < degree[u]; ++k) {
      int v = neighbours[u][k];
      if (v > u)
        break;
      const int *next = neighbours[v];
      for (int j = 0; j < degree[u]; ++j) {
        while (*next < neighbours[u][j])
          next++;
        if (neighbours[u][j] == *next)
          total++;
      }
    }
  return total;
}
// CHECK: :[[@LINE-5]]:11: warning: 'total' is modified by every iteration of this parallel loop without synchronisation

long large_chunks(const int *limit, int n) {
  long total = 0;
#pragma omp parallel for schedule(dynamic, 64)
  for (int i = 0; i < n; ++i)
    if (limit[i] < i)
      ++total;
  return total;
}
// CHECK: :[[@LINE-3]]:9: warning: 'total' is modified by every iteration of this parallel loop without synchronisation

struct Account {
  omp_lock_t lock;
  long balance;
};
long locks_only_the_element(Account *accounts, int n) {
  long total = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    omp_set_lock(&accounts[i].lock);
    total += accounts[i].balance;
    omp_unset_lock(&accounts[i].lock);
  }
  return total;
}
// CHECK: :[[@LINE-5]]:5: warning: 'total' is modified by every iteration of this parallel loop without synchronisation
