// RUN: %check forkjoin-shared-accumulator,forkjoin-blocking-call %s

#include <absl/container/flat_hash_map.h>
#include <absl/synchronization/mutex.h>
#include <absl/synchronization/notification.h>
#include <boost/interprocess/sync/interprocess_sharable_mutex.hpp>
#include <boost/interprocess/sync/scoped_lock.hpp>
#include <boost/interprocess/sync/sharable_lock.hpp>
#include <boost/thread/shared_mutex.hpp>
#include <boost/thread/thread.hpp>

void abseil(absl::Mutex &mu, absl::Notification &go, absl::flat_hash_map<int, int> &seen, long &sum, long &peeks, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    absl::MutexLock hold(&mu);
    sum += seen[i];
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    seen.at(i) += seen.count(i + 1);
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    seen[i] = i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'seen'
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    absl::ReaderMutexLock hold(&mu);
    ++peeks;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'peeks'
  }
#pragma omp task shared(go)
  go.WaitForNotification();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}blocking-call
}

void lock_when(absl::Mutex &mu, const bool &open, long &sum) {
#pragma omp task shared(mu, sum, open)
  {
    absl::MutexLock hold(&mu, absl::Condition(&open));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}blocking-call
    ++sum;
  }
  absl::MutexLock hold(&mu);
  ++sum;
}

void add(long &to, int amount) { to += amount; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'bound'

long boost_threads(int n) {
  long locked = 0, bound = 0, alone = 0;
  boost::shared_mutex gate;
  boost::thread_group group;
  for (int i = 0; i < n; ++i) {
    group.create_thread([&] {
      boost::unique_lock<boost::shared_mutex> hold(gate);
      ++locked;
    });
    group.create_thread(boost::bind(add, boost::ref(bound), i));
  }
  group.join_all();
  boost::thread one([&] { ++alone; });
  one.join();
  return locked + bound + alone;
}

long boost_early_read() {
  long result = 0;
  boost::thread one([&] { result = 1; });
  // CHECK: warning: {{.*}}'result'
  const long early = result;
  one.join();
  return early;
}

void interprocess(boost::interprocess::interprocess_sharable_mutex &mutex, long &written, long &peeks, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    {
      boost::interprocess::scoped_lock writer(mutex);
      ++written;
    }
    boost::interprocess::sharable_lock reader(mutex);
    peeks += written;
    // CHECK: :[[@LINE-1]]:5: warning: 'peeks' is modified
  }
}
