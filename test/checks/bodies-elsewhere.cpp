// RUN: %check 'forkjoin-*' %s

// A function that is defined elsewhere still uses what it is given.

#include <future>
#include <mutex>
#include <sstream>
#include <string>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>
#include <thread>
#include <vector>

void handle(const std::string &);
void count_up_to(const int &);
void print(const char *);
void blur(int), produce(), consume();
double smooth(const std::vector<double> &, int);
struct Worker {
  void run();
  int id;
};

void shares_the_line(std::istringstream &in) {
  tbb::task_group group;
  std::string line;
  while (std::getline(in, line))
    group.run([&line] { handle(line); });
  group.wait();
}
// CHECK: :[[@LINE-3]]:5: warning: this task refers to 'line', which the loop changes before it is joined

void copies_the_line(std::istringstream &in) {
  tbb::task_group group;
  std::string line;
  while (std::getline(in, line))
    group.run([line] { handle(line); });
  group.wait();
}

void method_of_a_loop_local() {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) {
    Worker worker{i};
    threads.push_back(std::thread(&Worker::run, &worker));
  }
  for (auto &thread : threads)
    thread.join();
}
// CHECK: :[[@LINE-5]]:23: warning: this thread refers to 'worker', whose life may end before it is joined

void method_of_a_copy() {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) {
    Worker worker{i};
    threads.push_back(std::thread(&Worker::run, worker));
  }
  for (auto &thread : threads)
    thread.join();
}

void reference_to_the_counter() {
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i)
    threads.emplace_back(count_up_to, std::cref(i));
}
// CHECK: :[[@LINE-2]]:5: warning: this thread refers to 'i', whose life may end before it is joined

void copy_of_the_counter() {
  std::vector<std::jthread> threads;
  for (int i = 0; i < 4; ++i)
    threads.emplace_back(count_up_to, i);
}

void text_of_a_loop_local() {
  std::vector<std::future<void>> futures;
  for (int i = 0; i < 4; ++i) {
    std::string name = std::to_string(i);
    futures.push_back(std::async(std::launch::async, print, name.c_str()));
  }
}
// CHECK: :[[@LINE-3]]:23: warning: this thread refers to 'name', whose life may end before it is joined

void grows_what_another_reads(std::vector<double> &v) {
  tbb::task_group group;
  group.run([&] { smooth(v, 0); });
  v.push_back(1);
  group.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: 'v' is modified before the join, while a task may still be using it

void may_read_under_the_same_lock(std::vector<double> &v, std::mutex &mutex) {
  tbb::task_group group;
  group.run([&] { smooth(v, 0); });
  {
    std::lock_guard guard(mutex);
    v.push_back(1);
  }
  group.wait();
}

void may_read_only_its_element(std::vector<double> &v, int n) {
  tbb::parallel_for(0, n, [&](int i) { v[i] = smooth(v, i); });
}

void one_function_in_every_thread() {
  std::thread left(blur, 0);
  std::thread right(blur, 1);
  left.join();
  right.join();
}
// CHECK: :[[@LINE-4]]:15: warning: the parent forks every piece and then only waits, which wastes a fork and its own thread

void threads_that_may_talk() {
  std::thread producer(produce);
  std::thread consumer(consume);
  producer.join();
  consumer.join();
}

template <class F> auto really_async(F &&body) {
  return std::async(std::launch::async, std::forward<F>(body));
}
void discards_a_wrapped_future() {
  really_async([] { produce(); });
  consume();
}
// CHECK: :[[@LINE-3]]:3: warning: the result of 'std::async' is discarded and its destructor waits, so nothing runs in parallel

void keeps_a_wrapped_future() {
  auto future = really_async([] { produce(); });
  consume();
}
