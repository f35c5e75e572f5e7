// RUN: %check 'forkjoin-*' %s

// Updates of an element that data select.

#include <algorithm>

struct Bin {
  long count;
  double sum;
};
struct Force {
  double x, y;
  Force &operator+=(const Force &other) {
    x += other.x;
    y += other.y;
    return *this;
  }
};

void field_of_a_bin(Bin *bins, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    bins[key[i]].count++;
}
// CHECK: :[[@LINE-2]]:5: warning: iterations with equal keys update the same element of 'bins[].count' without synchronisation

void spelled_out(double *sums, const int *key, const double *x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int k = key[i];
    sums[k] = sums[k] + x[i];
  }
}
// CHECK: :[[@LINE-3]]:5: warning: iterations with equal keys update the same element of 'sums' without synchronisation

void least_of_each_key(int *least, const int *key, const int *x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    least[key[i]] = std::min(least[key[i]], x[i]);
}
// CHECK: :[[@LINE-2]]:5: warning: iterations with equal keys update the same element of 'least' without synchronisation

void scaled_to_a_bin(double *mass, const double *x, const double *w,
                     double width, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    mass[int(x[i] / width)] += w[i];
}
// CHECK: :[[@LINE-2]]:5: warning: iterations with equal keys update the same element of 'mass' without synchronisation

void joint_counts(long (*table)[16], const int *row, const int *column, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    ++table[row[i]][column[i]];
}
// CHECK: :[[@LINE-2]]:7: warning: iterations with equal keys update the same element of 'table' without synchronisation

void every_thread_counts_everything(long *counts, const int *key, int n) {
#pragma omp parallel
  for (int i = 0; i < n; ++i)
    ++counts[key[i]];
}
// CHECK: :[[@LINE-2]]:7: warning: 'counts' is modified by every thread of this parallel region without synchronisation

void moves_listed_bodies(Force *place, const Force *speed, const int *active,
                         int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    place[active[i]] += speed[active[i]];
}

void row_for_each_iteration(Bin (*bins)[16], const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    bins[i][key[i]].count++;
}

void slice_for_each_iteration(double *out, const int *offset, const double *x,
                              int n, int d) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < d; ++j)
      out[offset[i] + j] += x[j];
}

void overwrites_a_field(Bin *bins, const int *place, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    bins[place[i]].count = i;
}
