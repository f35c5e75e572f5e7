// Races in oneTBB loops, reductions, pipelines and graphs.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <tbb/tbb.h>

#include <map>
#include <vector>

int work(int);
void use(int);
using Range = tbb::blocked_range<int>;

void range_body_sums(const int *a, int n, long sum) {
  tbb::parallel_for(Range(0, n), [&](const Range &r) {
    long part = 0;
    for (int i = r.begin(); i != r.end(); ++i)
      part += a[i];
    sum += part;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void reduce_writes_capture(const int *a, int n) {
  long sum = 0;
  sum = tbb::parallel_reduce(
      Range(0, n), 0L,
      [&](const Range &r, long) {
        for (int i = r.begin(); i != r.end(); ++i)
          sum += a[i];
          // CHECK: :[[@LINE-1]]:11: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
        return sum;
      },
      std::plus<>());
}

struct Sum {
  const int *a;
  long sum = 0;
  std::vector<int> seen;
  explicit Sum(const int *a) : a(a) {}
  Sum(Sum &other, tbb::split) : a(other.a) {}
  void operator()(const Range &r) {
    for (int i = r.begin(); i != r.end(); ++i) {
      sum += a[i];
      seen.push_back(i);
    }
  }
  void join(Sum &other) { sum += other.sum; }
};
void reduce_body_members(const int *a, int n) {
  Sum body(a);
  tbb::parallel_reduce(Range(0, n), body);
}

struct SumThroughPointer {
  long *sum;
  explicit SumThroughPointer(long *sum) : sum(sum) {}
  SumThroughPointer(SumThroughPointer &other, tbb::split) : sum(other.sum) {}
  void operator()(const Range &r) { *sum += r.size(); }
  // CHECK: :[[@LINE-1]]:37: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  void join(SumThroughPointer &) {}
};
void reduce_body_shares_pointee(long sum, int n) {
  SumThroughPointer body(&sum);
  tbb::parallel_reduce(Range(0, n), body);
}

struct WithScratch {
  mutable std::vector<int> scratch;
  void operator()(const Range &r) const { scratch.assign(r.size(), 0); }
};
void body_is_copied_for_each_task(int n) {
  tbb::parallel_for(Range(0, n), WithScratch{});
}

void scan(const int *a, int *out, int n) {
  tbb::parallel_scan(
      Range(0, n), 0,
      [&](const Range &r, int sum, bool final) {
        for (int i = r.begin(); i != r.end(); ++i) {
          sum += a[i];
          if (final)
            out[i] = sum;
        }
        return sum;
      },
      std::plus<>());
}

void made_for_sharing(int n) {
  tbb::concurrent_vector<int> found;
  tbb::concurrent_hash_map<int, int> counts;
  tbb::combinable<long> sums;
  tbb::enumerable_thread_specific<std::map<int, int>> tables;
  tbb::parallel_for(0, n, [&](int i) {
    found.push_back(i);
    sums.local() += i;
    tables.local()[0]++;
    tbb::concurrent_hash_map<int, int>::accessor entry;
    counts.insert(entry, 0);
    entry->second++;
  });
}

void scoped_locks(tbb::spin_mutex &mutex, tbb::spin_rw_mutex &rw, int x, int y,
                  int z, int n) {
  tbb::parallel_for(0, n, [&](int i) {
    {
      tbb::spin_mutex::scoped_lock lock;
      lock.acquire(mutex);
      x += i;
    }
    tbb::spin_rw_mutex::scoped_lock lock(rw, false);
    y += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'y' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    lock.upgrade_to_writer();
    z += i;
  });
}

void pipeline(std::vector<int> &out, int n) {
  int next = 0, seen = 0;
  tbb::parallel_pipeline(
      8, tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order,
                                     [&](tbb::flow_control &control) {
                                       if (next == n)
                                         control.stop();
                                       return next++;
                                     }) &
             tbb::make_filter<int, int>(tbb::filter_mode::parallel,
                                        [&](int x) {
                                          ++seen;
                                          // CHECK: :[[@LINE-1]]:45: warning: 'seen' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
                                          return work(x);
                                        }) &
             tbb::make_filter<int, void>(tbb::filter_mode::serial_out_of_order,
                                         [&](int x) { out.push_back(x); }));
}

void flow_nodes(int serial, int unlimited) {
  tbb::flow::graph graph;
  tbb::flow::function_node<int, int> first(
      graph, tbb::flow::unlimited, [&](int x) { return unlimited += x; });
      // CHECK: :[[@LINE-1]]:56: warning: 'unlimited' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  tbb::flow::function_node<int, int> second(graph, tbb::flow::serial,
                                            [&](int x) { return serial += x; });
  tbb::flow::make_edge(first, second);
  for (int i = 0; i < 100; ++i)
    first.try_put(i);
  graph.wait_for_all();
}

void tiles_sum_rows(int (*a)[512], int *rows) {
  tbb::parallel_for(tbb::blocked_range2d<int>(0, 512, 0, 512),
                    [&](const auto &r) {
                      for (int i = r.rows().begin(); i != r.rows().end(); ++i)
                        for (int j = r.cols().begin(); j != r.cols().end(); ++j)
                          rows[i] += a[i][j];
                          // CHECK: :[[@LINE-1]]:27: warning: one iteration writes {{.*}} of 'rows' while another writes it{{.*}}[forkjoin-overlapping-access]
                    });
}

void tiles_own_cells(int (*a)[512]) {
  tbb::parallel_for(tbb::blocked_range2d<int>(0, 512, 0, 512),
                    [&](const auto &r) {
                      for (int i = r.rows().begin(); i != r.rows().end(); ++i)
                        for (int j = r.cols().begin(); j != r.cols().end(); ++j)
                          a[i][j] += i;
                    });
}

void range_reads_neighbour(std::vector<int> &v, int n) {
  tbb::parallel_for(Range(1, n), [&](const Range &r) {
    for (int i = r.begin(); i < r.end(); ++i)
      v[i] += v[i - 1];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
  });
}

void stepped_loop(std::vector<int> &v, int n) {
  tbb::parallel_for(1, n, 2, [&](int i) { v[i] += v[i - 1]; });
}

void body_ignores_its_range(std::vector<int> &v, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &) {
    for (int i = 0; i < n; ++i)
      v[i] += 1;
      // CHECK: :[[@LINE-1]]:7: warning: 'v' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void first_chunk_only(int header, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &r) {
    if (r.begin() == 0)
      header = work(0);
  });
}

struct Particle {
  int cell, mass;
};
void deposit(std::vector<Particle> &particles, std::vector<int> &grid) {
  tbb::parallel_for_each(particles,
                         [&](const Particle &p) { grid[p.cell] += p.mass; });
                         // CHECK: :[[@LINE-1]]:51: warning: iterations with equal keys update the same element of 'grid'{{.*}}[forkjoin-overlapping-access]
}

void slots_by_thread_index(std::vector<long> &sums, int n) {
  tbb::parallel_for(Range(0, n), [&](const Range &r) {
    const int me = tbb::this_task_arena::current_thread_index();
    for (int i = r.begin(); i != r.end(); ++i)
      sums[me] += i;
      // CHECK: :[[@LINE-1]]:7: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  });
}

void group_captures_counter(int n) {
  tbb::task_group group;
  for (int i = 0; i < n; ++i)
    group.run([&] { use(i); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void arena_runs_in_place(tbb::task_arena &arena, int sum, int n) {
  for (int i = 0; i < n; ++i)
    arena.execute([&] { sum += work(i); });
}

void enqueued_local(tbb::task_arena &arena, int id) {
  arena.enqueue([&] { use(id); });
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to 'id', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}

void invoke_with_same_lambda(int sum) {
  auto add = [&] { sum += work(0); };
  // CHECK: :[[@LINE-1]]:20: warning: 'sum' is modified by one task and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
  tbb::parallel_invoke(add, add);
}
