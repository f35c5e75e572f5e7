// Idioms of mature OpenMP code, beside the mistakes that resemble them.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

int work(int);
void use(int);
void parse(const char *, int *out);

void found_flag(const int *a, int n) {
  bool found = false;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (a[i] < 0)
      found = true;
      // CHECK: :[[@LINE-1]]:7: warning: 'found' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  use(found);
}

void exception_kept_under_critical(int n) {
  std::exception_ptr failure;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    try {
      work(i);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
}

void exception_kept_bare(int n) {
  std::exception_ptr failure;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    try {
      work(i);
    } catch (...) {
      failure = std::current_exception();
      // CHECK: :[[@LINE-1]]:7: warning: 'failure' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    }
}

void lock_on_one_branch_only(std::mutex &mutex, int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (work(i)) {
      const std::lock_guard lock(mutex);
      ++sum;
    } else {
      --sum;
      // CHECK: :[[@LINE-1]]:9: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    }
}

void lock_chosen_by_iteration(std::mutex *stripes, int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const std::lock_guard lock(stripes[i]);
    sum += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
}

void lock_only_when_parallel(std::mutex &mutex, bool parallel, int sum, int n) {
#pragma omp parallel for if (parallel)
  for (int i = 0; i < n; ++i) {
    if (parallel)
      mutex.lock();
    sum += work(i);
    if (parallel)
      mutex.unlock();
  }
}

void bare_only_when_serial(bool parallel, int sum, int n) {
#pragma omp parallel for if (parallel)
  for (int i = 0; i < n; ++i)
    if (parallel) {
#pragma omp atomic
      sum += work(i);
    } else {
      sum += work(i);
    }
}

void bare_only_in_team_of_one(int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (omp_get_num_threads() == 1) {
      sum += work(i);
    } else {
#pragma omp atomic
      sum += work(i);
    }
}

static int depth;
static void note_depth() {
  if (!omp_in_parallel())
    ++depth;
}
void skipped_inside_regions(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    note_depth();
}

void last_thread_takes_the_rest(int *a, int n) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num(), team = omp_get_num_threads();
    const int begin = me * (n / team);
    const int end = me == team - 1 ? n : begin + n / team;
    for (int i = begin; i < end; ++i)
      a[i] += 1;
    if (me == team - 1)
      a[n] = 0;
  }
}

void first_thread_uses_the_output(int *out, int *spare, int n) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num();
    int *target = me == 0 ? out : spare + (me - 1) * n;
    for (int i = 0; i < n; ++i)
      target[i] += work(i);
  }
}

void tree_over_threads(int *part) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num(), team = omp_get_num_threads();
    for (int gap = 1; gap < team; gap *= 2) {
#pragma omp barrier
      if (me % (2 * gap) == 0 && me + gap < team)
        part[me * 16] += part[(me + gap) * 16];
    }
  }
}

void next_step_overwrites_what_is_read(int *a, int *b, int n) {
#pragma omp parallel
  for (int step = 0; step < 10; ++step) {
#pragma omp for
    for (int i = 0; i < n; ++i)
      a[i] = work(step);
      // CHECK: :[[@LINE-1]]:7: warning: one thread writes {{.*}} of 'a' while another reads it, with no barrier between them{{.*}}[forkjoin-overlapping-access]
#pragma omp for nowait
    for (int i = 1; i < n; ++i)
      b[i] = a[i - 1];
  }
}

void nowait_loop_repeats_dynamically(int *a, int n) {
#pragma omp parallel
  for (int step = 0; step < 10; ++step) {
#pragma omp for schedule(dynamic) nowait
    for (int i = 0; i < n; ++i)
      a[i] += work(step);
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another writes it{{.*}}[forkjoin-overlapping-access]
  }
}

void nowait_with_different_chunks(int *a, int *b, int n) {
#pragma omp parallel
  {
#pragma omp for schedule(static, 1) nowait
    for (int i = 0; i < n; ++i)
      a[i] = work(i);
      // CHECK: :[[@LINE-1]]:7: warning: one thread writes {{.*}} of 'a' while another reads it, with no barrier between them{{.*}}[forkjoin-overlapping-access]
#pragma omp for schedule(static, 8)
    for (int i = 0; i < n; ++i)
      b[i] = a[i];
  }
}

void sections_nowait(int x) {
#pragma omp parallel
  {
#pragma omp sections nowait
    {
#pragma omp section
      x = work(0);
      // CHECK: :[[@LINE-1]]:7: warning: 'x' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
    }
    use(x);
  }
}

void parallel_master(int x) {
#pragma omp parallel master
  ++x;
}

void simd_alone_with_dependence(int *a, int n) {
#pragma omp simd safelen(4)
  for (int i = 4; i < n; ++i)
    a[i] = a[i - 4];
}

void lastprivate_read_after_nowait(int last, int n) {
#pragma omp parallel
  {
#pragma omp for lastprivate(last) nowait
    // CHECK: :[[@LINE-1]]:29: warning: 'last' is modified by one iteration of this parallel loop while it is read by another{{.*}}[forkjoin-shared-accumulator]
    for (int i = 0; i < n; ++i)
      last = work(i);
    use(last);
  }
}

void counter_of_while_loop(int (*a)[64], int n) {
  int j;
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; ++i) {
      j = 0;
      // CHECK: :[[@LINE-1]]:7: warning: 'j' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
      while (j < 64)
        a[i][j++] = 0;
    }
  }
}

void pointer_walks_shared(int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    *out++ = work(i);
    // CHECK: :[[@LINE-1]]:6: warning: 'out' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void compaction(const int *a, int *out, int count, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (a[i] > 0)
      out[count++] = a[i];
      // CHECK: :[[@LINE-1]]:11: warning: 'count' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void library_output_parameter(const double *x, double *out, int n) {
  double whole;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = std::modf(x[i], &whole);
    // CHECK: :[[@LINE-1]]:14: warning: 'whole' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void bytes_of_wider_elements(int *a, int n) {
  char *bytes = reinterpret_cast<char *>(a);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    a[i] = 0;
    bytes[4 * i + 1] = 1;
  }
}

void pairs_seen_as_scalars(double (*pairs)[2], int n) {
  double *flat = &pairs[0][0];
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    flat[2 * i] = pairs[i][1];
}

void wide_store_into_bytes(char *bytes, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int *word = reinterpret_cast<int *>(bytes + 16 * i);
    for (int k = 0; k < 4; ++k)
      word[k] = k;
  }
}

void planes_of_one_buffer(int *buffer, int n) {
  int *red = buffer, *green = buffer + n, *blue = green + n;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    blue[i] = red[i] + green[i];
}

void three_dimensions_flattened(int *a, int nx, int ny, int nz) {
#pragma omp parallel for collapse(2)
  for (int z = 0; z < nz; ++z)
    for (int y = 0; y < ny; ++y)
      for (int x = 1; x < nx; ++x)
        a[(z * ny + y) * nx + x] += a[(z * ny + y) * nx + x - 1];
}

void three_dimensions_carried(int *a, int nx, int ny, int nz) {
#pragma omp parallel for
  for (int z = 1; z < nz; ++z)
    for (int y = 0; y < ny; ++y)
      for (int x = 0; x < nx; ++x)
        a[(z * ny + y) * nx + x] += a[((z - 1) * ny + y) * nx + x];
        // CHECK: :[[@LINE-1]]:9: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void packed_triangle(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j)
      a[i * (i + 1) / 2 + j] += 1;
}

void upsampling(int (*fine)[128], int (*coarse)[64]) {
#pragma omp parallel for
  for (int i = 0; i < 128; ++i)
    for (int j = 0; j < 128; ++j)
      fine[i][j] += coarse[i / 2][j / 2];
}

void downsampling(int (*fine)[128], int (*coarse)[64]) {
#pragma omp parallel for
  for (int i = 0; i < 128; ++i)
    for (int j = 0; j < 128; ++j)
      coarse[i / 2][j / 2] += fine[i][j];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'coarse' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void loop_of_one_iteration(int sum) {
#pragma omp parallel for
  for (int i = 0; i < 1; ++i)
    sum += work(i);
}

void target_chosen_by_iteration(int x, int y) {
#pragma omp parallel for
  for (int i = 0; i < 2; ++i) {
    int &target = i == 0 ? x : y;
    target += work(i);
  }
}

void table_of_pointers(int x, int y) {
  int *targets[] = {&x, &y};
#pragma omp parallel for
  for (int i = 0; i < 2; ++i)
    *targets[i] += work(i);
}

void sieve(char *composite, int p, int n) {
#pragma omp parallel for
  for (int i = p * p; i < n; i += p)
    composite[i] = 1;
}

void knapsack_in_place(int *best, int n) {
#pragma omp parallel for
  for (int w = n; w >= 3; --w)
    best[w] = std::max(best[w], best[w - 3] + 1);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'best' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void sorts_own_block(std::vector<int> &v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    std::sort(v.begin() + i * 8, v.begin() + (i + 1) * 8);
}

void sorts_everything(std::vector<int> &v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    std::sort(v.begin(), v.end());
    // CHECK: :[[@LINE-1]]:5: warning: 'v' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void lookup_by_subscript(std::map<std::string, int> &ids,
                         const std::string *names, int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = ids[names[i]];
    // CHECK: :[[@LINE-1]]:14: warning: 'ids' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}
