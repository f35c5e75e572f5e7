// RUN: %check forkjoin-missing-threshold %s

#include <fj/annotations.h>

struct Group {
  template <class F> FJ_FORK void run(F) {}
  template <class F> FJ_RUN_AND_JOIN void run_and_wait(F) {}
  FJ_JOIN void wait();
};
template <class F, class G> FJ_INVOKE_ALL void invoke(F, G) {}
struct Node {
  Node *left, *right;
  long value, size;
};
long serial(long);
bool is_legal(int row, int column);
extern long tuned_cutoff;

void down_to_one(long *p, long n) {
  if (n <= 1) {
    ++*p;
    return;
  }
  invoke([=] { down_to_one(p, n / 2); },
         [=] { down_to_one(p + n / 2, n - n / 2); });
}
// CHECK: :[[@LINE-3]]:3: warning: 'down_to_one' keeps forking down to a size of 2, where a task costs more than its work; go sequential below a threshold: start from n / (workers * 4 to 16) and measure
// CHECK: :[[@LINE-8]]:3: note: this is the only cutoff
// CHECK: :[[@LINE-5]]:16: note: it calls itself here

void by_size(long *p, long n) {
  if (n <= 4096) {
    ++*p;
    return;
  }
  invoke([=] { by_size(p, n / 2); }, [=] { by_size(p + n / 2, n - n / 2); });
}

void by_run_time_value(long *p, long n) {
  if (n <= 1 || n < tuned_cutoff) {
    ++*p;
    return;
  }
  invoke([=] { by_run_time_value(p, n / 2); },
         [=] { by_run_time_value(p + n / 2, n - n / 2); });
}

constexpr long Leaf = 1 << 2;
void small_constant(long *p, long lo, long hi) {
  if (hi - lo <= Leaf) {
    ++p[lo];
    return;
  }
  long mid = (lo + hi) / 2;
  invoke([=] { small_constant(p, lo, mid); },
         [=] { small_constant(p, mid, hi); });
}
// CHECK: :[[@LINE-3]]:3: warning: 'small_constant' keeps forking down to a size of 5

bool is_single(long n) { return n <= 1; }
void test_in_a_helper(long *p, long n) {
  if (is_single(n)) {
    ++*p;
    return;
  }
  invoke([=] { test_in_a_helper(p, n / 2); },
         [=] { test_in_a_helper(p + n / 2, n - n / 2); });
}
// CHECK: :[[@LINE-3]]:3: warning: 'test_in_a_helper' keeps forking down to a size of 2

static void with_grain(long *p, long n, long grain) {
  if (n <= grain) {
    ++*p;
    return;
  }
  invoke([=] { with_grain(p, n / 2, grain); },
         [=] { with_grain(p + n / 2, n - n / 2, grain); });
}
void passes_a_grain_of_one(long *p, long n) { with_grain(p, n, 1); }
// CHECK: :[[@LINE-4]]:3: warning: 'with_grain' keeps forking down to a size of 2

long fibonacci(int n) {
  if (n == 0 || n == 1)
    return n;
  long x, y;
  invoke([&] { x = fibonacci(n - 1); }, [&] { y = fibonacci(n - 2); });
  return x + y;
}
// CHECK: :[[@LINE-3]]:3: warning: 'fibonacci' keeps forking down to a size of 2

// The work of a call grows exponentially, so 12 is a real cutoff.
long cut_fibonacci(int n) {
  if (n < 12)
    return serial(n);
  long x, y;
  invoke([&] { x = cut_fibonacci(n - 1); }, [&] { y = cut_fibonacci(n - 2); });
  return x + y;
}

struct TaskObject {
  int n;
  long *out;
  void operator()() const {
    if (n < 2) {
      *out = n;
      return;
    }
    long x, y;
    Group group;
    group.run(TaskObject{n - 1, &x});
    group.run_and_wait(TaskObject{n - 2, &y});
    *out = x + y;
  }
};
// CHECK: :[[@LINE-5]]:5: warning: 'TaskObject::operator()' keeps forking down to a size of 2

long generic_lambda(int k) {
  auto step = [](auto &self, int n) -> long {
    if (n < 2)
      return n;
    long x, y;
    invoke([&] { x = self(self, n - 1); }, [&] { y = self(self, n - 2); });
    return x + y;
  };
  return step(step, k);
}
// CHECK: :[[@LINE-5]]:5: warning: the lambda keeps forking down to a size of 2

void every_node(Node *node) {
  if (!node)
    return;
  ++node->value;
  invoke([=] { every_node(node->left); }, [=] { every_node(node->right); });
}
// CHECK: :[[@LINE-2]]:3: warning: 'every_node' forks at every level, and near the leaves a task costs more than its work; go sequential below a size or depth: start from n / (workers * 4 to 16) and measure
// CHECK: :[[@LINE-3]]:16: note: it calls itself here

void by_depth(Node *node, int depth) {
  if (!node || depth > 8)
    return;
  ++node->value;
  invoke([=] { by_depth(node->left, depth + 1); },
         [=] { by_depth(node->right, depth + 1); });
}

void by_subtree_size(Node *node) {
  if (!node || node->size < 1000)
    return;
  ++node->value;
  invoke([=] { by_subtree_size(node->left); },
         [=] { by_subtree_size(node->right); });
}

void heavy_nodes(Node *node) {
  if (!node)
    return;
  for (int i = 0; i < 1000000; ++i)
    node->value = node->value * 31 + i;
  invoke([=] { heavy_nodes(node->left); }, [=] { heavy_nodes(node->right); });
}

void feeds_a_work_list(Group &group, Node *node) {
  if (!node)
    return;
  ++node->value;
  group.run([&group, node] { feeds_a_work_list(group, node->left); });
  group.run([&group, node] { feeds_a_work_list(group, node->right); });
}

void irregular_search(int row, int n) {
  if (row == n)
    return;
  Group group;
  for (int column = 0; column < n; ++column)
    if (is_legal(row, column))
      group.run([=] { irregular_search(row + 1, n); });
  group.wait();
}
