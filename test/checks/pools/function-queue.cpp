// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// A bounded queue of std::function, with futures and a loop on top.

#include "Inputs/queue-pool.h"
#include <atomic>
#include <unistd.h>

long racy(Crew &crew, const int *x, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    crew.post([&, i] { total += x[i]; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'{{.*}}shared-accumulator
  crew.settle();
  return total;
}

long locked(Crew &crew, const int *x, int n) {
  long total = 0;
  std::mutex guard;
  for (int i = 0; i < n; ++i)
    crew.post([&, i] {
      std::lock_guard hold(guard);
      total += x[i];
    });
  crew.settle();
  return total;
}

long inTurn(Crew &crew, const int *x, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i) {
    crew.post([&] { total += x[i]; });
    crew.settle();
    crew.ask([&] { total += x[i]; }).get();
  }
  return total;
}

long tooEarly(Crew &crew) {
  long total = 0;
  std::future<void> done = crew.ask([&] { total = 1; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  const long seen = total;
  done.get();
  return seen;
}

void add(long &into, int amount) { into += amount; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'

long arguments(Crew &crew, int n) {
  long sum = 0;
  std::vector<std::future<void>> answers;
  for (int i = 0; i < n; ++i)
    answers.push_back(crew.ask(add, std::ref(sum), i));
  for (auto &answer : answers)
    answer.get();
  return sum;
}

long ownSlots(Crew &crew, std::vector<long> &out, int n) {
  std::vector<std::future<void>> answers;
  for (int i = 0; i < n; ++i)
    answers.push_back(crew.ask([&](int at) { out[at] += at; }, i));
  for (auto &answer : answers)
    answer.get();
  return out[0];
}

void neighbours(Crew &crew, int *a, int *b, int n) {
  crew.each(1, n, [&](int i) { b[i] = b[0] + a[i - 1]; });
  crew.each(1, n, [&](int i) { a[i] = a[i - 1]; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}overlapping-access
}

void diesFirst() {
  Crew crew(4);
  std::atomic<int> count = 0;
  crew.post([&] { ++count; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'count'{{.*}}dangling-capture
}

void expect(bool holds);

void onlyAsked() {
  Crew crew(4);
  std::atomic<int> asked = 0;
  std::future<void> done = crew.ask([&] { ++asked; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'asked'{{.*}}dangling-capture
  do {
    expect(done.valid());
  } while ((void)0, false && done.valid());
}

int joinedIfValid(Crew &crew) {
  int count = 0;
  std::future<void> done = crew.ask([&] { ++count; });
  if (done.valid())
    done.get();
  return count;
}

int drained() {
  int count = 0;
  {
    Crew crew(4);
    crew.post([&] { ++count; });
  }
  return count;
}

void blocks(Crew &crew) {
  crew.post([] { sleep(1); });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}blocking-call
}

void mayBlock(Crew &io_crew) {
  io_crew.post([] { sleep(1); });
}

void madeEachTime(int n) {
  for (int i = 0; i < n; ++i) {
    Crew crew(4);
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}pool-in-hot-path
    crew.post([] {});
  }
}
