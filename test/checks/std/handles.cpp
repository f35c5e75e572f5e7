// RUN: %check forkjoin-shared-accumulator %s

// Joins that are not spelled 'join' or 'get'.

#include <functional>
#include <future>
#include <optional>
#include <thread>
#include <vector>

double heavy(int);

double clears_its_threads() {
  double result = 0;
  std::vector<std::jthread> threads;
  threads.emplace_back([&] { result = heavy(1); });
  heavy(2);
  threads.clear();
  return result;
}

double only_reserves_more() {
  double result = 0;
  std::vector<std::jthread> threads;
  threads.emplace_back([&] { result = heavy(1); });
  heavy(2);
  threads.reserve(8);
  return result;
}
// CHECK: :[[@LINE-5]]:30: warning: 'result' is modified by a thread and read by its parent before the join

double clears_its_futures() {
  double result = 0;
  std::vector<std::future<void>> futures;
  futures.push_back(std::async(std::launch::async, [&] { result = heavy(1); }));
  heavy(2);
  futures.clear();
  return result;
}

double resets_an_optional() {
  double result = 0;
  std::optional<std::jthread> thread;
  thread.emplace([&] { result = heavy(1); });
  heavy(2);
  thread.reset();
  return result;
}

double assigns_over_a_thread() {
  double result = 0;
  std::jthread thread([&] { result = heavy(1); });
  heavy(2);
  thread = {};
  return result;
}

double joins_the_joiner() {
  double result = 0;
  auto first = std::async(std::launch::async, [&] { result = heavy(1); });
  auto second =
      std::async(std::launch::async, [first = std::move(first)]() mutable {
        first.get();
        heavy(2);
      });
  heavy(3);
  second.get();
  return result;
}

double joins_only_the_other() {
  double result = 0;
  auto first = std::async(std::launch::async, [&] { result = heavy(1); });
  auto second = std::async(std::launch::async, [] { heavy(2); });
  heavy(3);
  second.get();
  return result;
}
// CHECK: :[[@LINE-6]]:53: warning: 'result' is modified by a thread and read by its parent before the join

struct Job {
  std::vector<int> seen;
  void run(int i) { seen.push_back(i); }
};
void binds_a_copy(int n) {
  Job job;
  std::vector<std::jthread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(std::bind(&Job::run, job, i));
}

struct Tally {
  std::vector<int> seen;
  void run(int i) { seen.push_back(i); }
};
// CHECK: :[[@LINE-2]]:21: warning: 'tally.seen' is modified by every run of this thread without synchronisation
void binds_a_pointer(int n) {
  Tally tally;
  std::vector<std::jthread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(std::bind(&Tally::run, &tally, i));
}

struct Walker {
  void run(int i) { seen.push_back(i); }
  void operator()() { run(0); }
  std::vector<int> seen;
};
void passes_a_copy_of_a_functor(int n) {
  Walker walker;
  std::vector<std::jthread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(&Walker::run, walker, i);
}
