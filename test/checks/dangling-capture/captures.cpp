// What a task may refer to, and for how long.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <fj/annotations.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct Group {
  template <class Body> FJ_FORK void run(Body) {}
  FJ_JOIN void wait();
};
struct Scope {
  template <class Body> FJ_FORK void run(Body) {}
  FJ_JOIN ~Scope();
};
struct FJ_POOL Pool {
  FJ_FORK void post(std::function<void()> body);
};
int work(int);
void use(int);
void show(std::string_view);
std::string name(int);
std::vector<std::string> names();
bool next(std::string &line);

void counter_by_reference(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([&] { use(i); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void counter_by_value(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([&, i] { use(i + n); });
  group.wait();
}

void counter_declared_outside(int n) {
  Group group;
  int i = 0;
  while (i < n) {
    group.run([&i] { use(i); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'i', which the loop changes before it is joined{{.*}}[forkjoin-dangling-capture]
    ++i;
  }
  group.wait();
}

void joined_in_every_round(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    group.run([&] { use(i); });
    use(-i);
    group.wait();
  }
}

void outer_counter_is_stable(int n) {
  for (int round = 0; round < n; ++round) {
    Group group;
    for (int i = 0; i < n; ++i)
      group.run([&round, i] { use(round + i); });
    group.wait();
  }
}

void element_by_reference(std::vector<std::string> &all) {
  Group group;
  for (auto &one : all)
    group.run([&] { show(one); });
  group.wait();
}

void element_copied(std::vector<std::string> &all) {
  Group group;
  for (auto one : all)
    group.run([&] { show(one); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'one', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void element_of_temporary_range() {
  Group group;
  for (const auto &one : names())
    group.run([&one] { show(one); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void iterator_by_reference(std::vector<std::string> &all) {
  Group group;
  for (auto it = all.begin(); it != all.end(); ++it)
    group.run([&] { show(*it); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'it', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void alias_of_element(std::vector<std::string> &all, int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    std::string &one = all[i];
    group.run([&one, &same = all[i]] { show(one + same); });
  }
  group.wait();
}

void chunk_bounds(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    const int begin = i * 100;
    group.run([&, i] { use(begin + i); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'begin', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  group.wait();
}

void constant_needs_no_capture(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    constexpr int width = 100;
    static const int scale = work(0);
    group.run([&, i] { use(width * scale + i); });
  }
  group.wait();
}

void moved_line() {
  Group group;
  std::string line;
  while (next(line))
    group.run([line = std::move(line)] { show(line); });
  group.wait();
}

void pointer_into_temporary(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([text = name(i).c_str()] { show(text); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  group.wait();
}

void reference_bound_to_temporary(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    const std::string &text = name(i);
    group.run([&] { show(text); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  group.wait();
}

void owner_kept_in_vector(int n) {
  std::vector<std::unique_ptr<int>> kept;
  Group group;
  for (int i = 0; i < n; ++i) {
    auto item = std::make_unique<int>(i);
    group.run([raw = item.get()] { use(*raw); });
    kept.push_back(std::move(item));
  }
  group.wait();
}

void owner_travels_with_task(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    auto item = std::make_shared<int>(i);
    int *raw = item.get();
    group.run([item, raw] { use(*raw); });
  }
  group.wait();
}

void span_of_outer_vector(std::vector<int> &all, int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    std::span<int> part(all.data() + i * 8, 8);
    group.run([part] { use(part[0]); });
  }
  group.wait();
}

static void start_by_value(Group &group, int id) {
  group.run([&] { use(id); });
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to 'id', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}
void parameter_of_helper() {
  Group group;
  start_by_value(group, 1);
  use(0);
  group.wait();
}

static void start_on_lasting(Group &group, const std::string &text) {
  group.run([&text] { show(text); });
}
void helper_given_lasting_object(const std::string &text) {
  Group group;
  start_on_lasting(group, text);
  use(0);
  group.wait();
}

static void start_on_temporary(Group &group, const std::string &text) {
  group.run([&text] { show(text); });
}
void helper_given_temporary() {
  Group group;
  start_on_temporary(group, name(1));
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  use(0);
  group.wait();
}

void declared_after_joining_scope() {
  Scope scope;
  std::string text = name(0);
  scope.run([&] { show(text); });
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to 'text', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  use(0);
}

void declared_before_joining_scope() {
  std::string text = name(0);
  Scope scope;
  scope.run([&] { show(text); });
  use(0);
}

void posted_and_forgotten(Pool &pool) {
  std::string text = name(0);
  pool.post([&] { show(text); });
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to 'text', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}

struct Job {
  int id;
  void start(Group &group) {
    group.run([=, this] { use(id); });
  }
  void start_copy(Group &group) {
    group.run([*this] { use(id); });
  }
};
void this_of_block_local(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    Job job{i};
    job.start(group);
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'job', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
    job.start_copy(group);
  }
  group.wait();
}

void named_lambda_dies(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    auto step = [i] { use(i); };
    group.run([&step] { step(); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'step', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  group.wait();
}

void copied_lambda_holds_reference(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    auto step = [&i] { use(i); };
    group.run([step] { step(); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  group.wait();
}

struct Printer {
  const std::string &text;
  void operator()() const { show(text); }
};
void functor_holds_temporary() {
  Group group;
  group.run(Printer{name(0)});
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  use(0);
  group.wait();
}

void task_local_given_to_sibling() {
  Group group;
  group.run([&group] {
    int found = work(0);
    group.run([&] { use(found); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'found', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  });
  use(0);
  group.wait();
}

class Loader {
public:
  void start(int id) {
    group_.run([&] { use(id + base_); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'id', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  void start_copied(int id) {
    group_.run([&, id] { use(id + base_); });
  }
  void finish() { group_.wait(); }

private:
  Group group_;
  int base_ = 0;
};

void search_stops_after_fork(int n) {
  Group group;
  int i = 0;
  for (; i < n; ++i)
    if (work(i)) {
      group.run([&] { use(i); });
      break;
    }
  use(0);
  group.wait();
}
