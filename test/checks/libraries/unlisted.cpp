// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s

#include "Inputs/vendor.h"

void accessors(vendor::Grid &grid, vendor::Grid *other, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    grid(0, 1) += i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'grid'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    other->scale() *= i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'other.scale'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < grid.width(); ++j)
      grid(i, j) = other->width();
}

void reads_a_neighbour(vendor::Grid &grid, int n) {
  const vendor::Grid &view = grid;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    grid(i, 0) = view(i + 1, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'grid'
}

void proxies(vendor::Grid &grid, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    grid.row(0) = i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'grid.row'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    grid.row(i) = i;
}

void copies(const vendor::Grid &grid, vendor::Handle handle, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    vendor::Grid own = grid;
    own(0, 0) = i;
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    vendor::Handle alias = handle;
    alias[i] = i;
  }
#pragma omp parallel for firstprivate(handle)
  for (int i = 0; i < n; ++i)
    handle[0] += i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'handle'
}

void no_accessors(vendor::Grid &grid, vendor::ThreadLocalArray<int> &own, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    grid.next() = i;
    own[0] += i;
  }
}

void outputs(char **text, int *numbers, int n) {
  int number;
  double size;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    vendor::parse(text[i], &number);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'number'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    vendor::measure(i, size);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'size'
#pragma omp parallel for private(size)
  for (int i = 0; i < n; ++i) {
    vendor::parse(text[i], &numbers[i]);
    vendor::measure(i, size);
  }
}

void no_outputs(int n) {
  int most = 0, count = 0;
  double factor = 2;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    vendor::atomic_max(i, most);
    vendor::inspect(factor);
    scale_(&n, &factor);
    counter_add(&count, i);
  }
}

void variable_of_the_library(int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = vendor::isEnabled("rows", &vendor::Verbosity);
}

void guards(vendor::Mutex &mutex, int &inside, int &after, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    {
      vendor::scoped_lock<vendor::Mutex> held{mutex};
      inside += i;
    }
    if (vendor::Autolock held(mutex); i % 2)
      inside -= i;
    after += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'after' is modified
  }
}

void placeholders(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    vendor::Result = i;
    vendor::Last = i;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Last' is modified
  }
}
