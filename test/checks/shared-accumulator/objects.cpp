// The ways in which a task reaches a shared object.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <fj/fj.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

int work(int);
void use(int);

void grows_vector(std::vector<int> &out, int n) {
  out.reserve(n);
  fj::parallel_for(0, n, [&](int i) { out.push_back(work(i)); });
  // CHECK: :[[@LINE-1]]:39: warning: 'out' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void grows_own_row(std::vector<std::vector<int>> &rows, int n) {
  fj::parallel_for(0, n, [&](int i) {
    auto &row = rows.at(i);
    row.push_back(work(i));
    std::sort(row.begin(), row.end());
  });
}

void inserts_by_subscript(std::map<int, int> &table, int n) {
  fj::parallel_for(0, n, [&](int i) { table[i] = work(i); });
  // CHECK: :[[@LINE-1]]:39: warning: 'table' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void assigns_existing_entries(std::unordered_map<int, int> &table, int n) {
  fj::parallel_for(0, n, [&](int i) {
    table.at(i) = work(i);
    table.find(i)->second++;
  });
}

void packed_flags(std::vector<bool> &flags, int n) {
  fj::parallel_for(0, n, [&](int i) { flags[i] = work(i) > 0; });
  // CHECK: :[[@LINE-1]]:39: warning: 'flags' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void reads_packed_flags(std::vector<bool> &flags, std::vector<char> &out,
                        int n) {
  fj::parallel_for(0, n, [&](int i) { out[i] = flags[i]; });
}

void bit_set(std::bitset<512> &bits) {
  fj::parallel_for(0, 512, [&](int i) { bits.set(i); });
  // CHECK: :[[@LINE-1]]:41: warning: 'bits' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void shared_engine(std::vector<double> &out, int n) {
  std::mt19937 engine(1);
  fj::parallel_for(0, n, [&](int i) {
    std::uniform_real_distribution<double> pick;
    out[i] = pick(engine);
    // CHECK: :[[@LINE-1]]:19: warning: 'engine' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void engine_for_each_thread(std::vector<double> &out, int n) {
  fj::parallel_for(0, n, [&](int i) {
    thread_local std::mt19937 engine(1);
    out[i] = engine();
  });
}

void shared_stream(std::ostringstream &text, int n) {
  fj::parallel_for(0, n, [&](int i) { text << work(i); });
  // CHECK: :[[@LINE-1]]:39: warning: 'text' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void back_inserter_into_shared(const std::vector<std::vector<int>> &rows,
                               std::vector<int> &all, int n) {
  fj::parallel_for(0, n, [&](int i) {
    std::copy(rows[i].begin(), rows[i].end(), std::back_inserter(all));
    // CHECK: :[[@LINE-1]]:66: warning: 'all' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void copy_to_own_offset(const std::vector<std::vector<int>> &rows,
                        const int *offset, std::vector<int> &all, int n) {
  fj::parallel_for(0, n, [&](int i) {
    std::copy(rows[i].begin(), rows[i].end(), all.begin() + offset[i]);
  });
}

void scratch_through_span(std::span<int> scratch, int n) {
  fj::parallel_for(
      0, n, [=](int i) { std::iota(scratch.begin(), scratch.end(), i); });
      // CHECK: :[[@LINE-1]]:26: warning: 'scratch' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void own_subspan(std::span<int> all, int n) {
  fj::parallel_for(0, n, [=](int i) {
    for (int &x : all.subspan(i * 8, 8))
      x = i;
  });
}

void shared_pointer_by_value(int n) {
  auto total = std::make_shared<int>(0);
  fj::task_group group;
  for (int i = 0; i < n; ++i)
    group.run([total, i] { *total += work(i); });
    // CHECK: :[[@LINE-1]]:28: warning: 'total' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  group.wait();
}

void fresh_pointer_for_each_task(int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    auto total = std::make_shared<int>(0);
    group.run([total, i] { *total += work(i); });
  }
  group.wait();
}

void mutable_copy_for_each_task(std::vector<int> seed, int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i)
    group.run([seed, i]() mutable { seed.push_back(work(i)); });
  group.wait();
}

class Memo {
public:
  int get(int key) const {
    if (!cached_)
      cached_ = work(0);
      // CHECK: :[[@LINE-1]]:7: warning: 'memo' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    return *cached_ + key;
  }

private:
  mutable std::optional<int> cached_;
};
void lazy_member_of_const_object(const Memo &memo, int n) {
  fj::parallel_for(0, n, [&](int i) { use(memo.get(i)); });
}

class Parser {
public:
  int parse(int x) {
    stack_.push_back(x);
    return stack_.back();
  }

private:
  std::vector<int> stack_;
};
void copy_of_prototype(const Parser &prototype, int n) {
  fj::parallel_for(0, n, [&](int i) {
    Parser mine = prototype;
    use(mine.parse(i));
  });
}

class Mesh {
public:
  void measure(int n) {
    fj::parallel_for(0, n, [this](int i) { visit(i); });
  }

private:
  void visit(int i) {
    areas_[i] = work(i);
    largest_ = std::max(largest_, areas_[i]);
    // CHECK: :[[@LINE-1]]:5: warning: 'largest_' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
  std::vector<int> areas_;
  int largest_ = 0;
};
void measure(Mesh &mesh) { mesh.measure(1000); }

struct Registry {
  static Registry &instance() {
    static Registry only;
    return only;
  }
  std::vector<int> seen;
};
void singleton(int n) {
  fj::parallel_for(0, n, [](int i) { Registry::instance().seen.push_back(i); });
  // CHECK: :[[@LINE-1]]:38: warning: 'only.seen' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

static const std::vector<int> &lookup() {
  static const std::vector<int> table = [] {
    std::vector<int> made;
    made.push_back(1);
    return made;
  }();
  return table;
}
void static_initialised_once(int n) {
  fj::parallel_for(0, n, [](int i) { use(lookup()[0] + i); });
}

struct Counted {
  Counted() { ++alive; }
  // CHECK: :[[@LINE-1]]:17: warning: 'alive' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  static inline int alive = 0;
};
void constructor_counts(int n) {
  fj::parallel_for(0, n, [](int) { Counted one; });
}

struct Summer {
  int &sum;
  void operator()(int i) const { sum += work(i); }
  // CHECK: :[[@LINE-1]]:34: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
};
void functor_with_reference(int &sum, int n) {
  fj::parallel_for(0, n, Summer{sum});
}

static auto adder(int &sum) {
  return [&sum](auto i) { sum += work(i); };
  // CHECK: :[[@LINE-1]]:27: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}
void returned_lambda(int &sum, int n) { fj::parallel_for(0, n, adder(sum)); }

static void each(int n, const std::function<void(int)> &body) {
  fj::parallel_for(0, n, [&](int i) { body(i); });
}
void through_std_function(int &sum, int *out, int n) {
  each(n, [&](int i) { out[i] = work(i); });
  each(n, [&](int i) { sum += work(i); });
  // CHECK: :[[@LINE-1]]:24: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

static void add_referenced(int &sum, int i) { sum += work(i); }
// CHECK: :[[@LINE-1]]:47: warning: 'sum' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
static void add_copied(int &sum, int i) { sum += work(i); }
void through_bind(int sum, int other, int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    group.run(std::bind(add_referenced, std::ref(sum), i));
    group.run(std::bind(add_copied, other, i));
  }
  group.wait();
}

static void step(int i, int *count, bool verbose) {
  static int shown;
  if (count)
    ++*count;
  if (verbose)
    shown += i;
}
void guards_exclude_writes(int n) {
  fj::parallel_for(0, n, [](int i) { step(i, nullptr, false); });
}

void whole_object_and_field(std::pair<int, int> &both,
                            std::pair<int, int> &copy) {
  fj::invoke_all([&] { both.first = work(0); }, [&] { copy = both; });
  // CHECK: :[[@LINE-1]]:24: warning: 'both.first' is modified by one task and read by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
}

void structured_bindings(std::pair<int, int> &both) {
  auto &[first, second] = both;
  fj::invoke_all([&a = first] { a = work(0); }, [&b = second] { b = work(1); });
}

int parent_reads_early() {
  int left = 0;
  auto task = fj::fork([&] { left = work(0); });
  // CHECK: :[[@LINE-1]]:30: warning: 'left' is modified by a task and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  const int total = work(1) + left;
  task.join();
  return total;
}

int parent_reads_late() {
  int left = 0;
  auto task = fj::fork([&] { left = work(0); });
  const int right = work(1);
  task.join();
  return left + right;
}

void vector_grows_under_tasks(int n) {
  std::vector<int> results;
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    results.push_back(0);
    // CHECK: :[[@LINE-1]]:5: warning: 'results' is modified before the join, while a task may still be using it{{.*}}[forkjoin-shared-accumulator]
    group.run([&results, i] { results[i] = work(i); });
  }
  group.wait();
}

void one_task_for_each_round(int sum, int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    group.run([&] { sum += work(i); });
    use(i);
    group.wait();
  }
}

void accumulators(int n) {
  fj::per_worker<std::vector<int>> found;
  fj::striped_counter count;
  fj::parallel_for(0, n, [&](int i) {
    found.local().push_back(i);
    count.add();
  });
}

void local_taken_outside(int n) {
  fj::per_worker<int> sums;
  int &mine = sums.local();
  fj::parallel_for(0, n, [&](int i) { mine += work(i); });
  // CHECK: :[[@LINE-1]]:39: warning: a shared object is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void inner_loop_shares_outer_local(int *out, int n) {
  fj::parallel_for(0, n, [&](int i) {
    int sum = 0;
    fj::parallel_for(0, i, [&](int j) { sum += work(j); });
    // CHECK: :[[@LINE-1]]:41: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    out[i] = sum;
  });
}

struct Tree {
  Tree *left, *right;
  int size;
};
void sizes(Tree *tree, int depth) {
  if (!tree || depth > 12)
    return;
  fj::invoke_all([&] { sizes(tree->left, depth + 1); },
                 [&] { sizes(tree->right, depth + 1); });
  tree->size = tree->left->size + tree->right->size;
}

void collect(Tree *tree, int depth, std::vector<int> &out) {
  if (!tree || depth > 12)
    return;
  out.push_back(tree->size);
  // CHECK: :[[@LINE-1]]:3: warning: 'out' is modified by one task and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
  fj::invoke_all([&] { collect(tree->left, depth + 1, out); },
                 [&] { collect(tree->right, depth + 1, out); });
}

class Matrix {
public:
  double &operator()(int row, int column) {
    return cells_[row * width_ + column];
  }

private:
  std::vector<double> cells_;
  int width_;
};
void matrix_rows(Matrix &m, int n) {
  fj::parallel_for(0, n, [&](int i) {
    for (int j = 1; j < n; ++j)
      m(i, j) += m(i, j - 1);
  });
}
void matrix_previous_row(Matrix &m, int n) {
  fj::parallel_for(1, n, [&](int i) {
    for (int j = 0; j < n; ++j)
      m(i, j) += m(i - 1, j);
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'm.cells_' while another reads it{{.*}}[forkjoin-overlapping-access]
  });
}
void matrix_corner(Matrix &m, int n) {
  fj::parallel_for(0, n, [&](int i) { m(0, 0) += work(i); });
  // CHECK: :[[@LINE-1]]:39: warning: 'm.cells_' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void buckets(std::vector<std::vector<int>> &bucket, const std::vector<int> &key,
             int n) {
  fj::parallel_for(0, n, [&](int i) { bucket[key[i]].push_back(i); });
  // CHECK: :[[@LINE-1]]:39: warning: iterations with equal keys update the same element of 'bucket'{{.*}}[forkjoin-overlapping-access]
}

void chunk_reads_before_its_start(std::vector<int> &v, int n) {
  fj::parallel_for(1, n, [&](int begin, int end) {
    for (int i = begin; i < end; ++i)
      v[i] += v[i - 1];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
  });
}
void chunk_scans_itself(std::vector<int> &v, int n) {
  fj::parallel_for(0, n, [&](int begin, int end) {
    for (int i = begin + 1; i < end; ++i)
      v[i] += v[i - 1];
  });
}
