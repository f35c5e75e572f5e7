// RUN: %check forkjoin-check-then-act %s

#include <fj/fj.hpp>

#include <atomic>
#include <map>
#include <mutex>

int work(int);

void atomics(int n) {
  std::atomic<int> sum, best, seats, flag, owned, exact;
  fj::parallel_for(0, n, [&](int i) {
    sum = sum + work(i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sum' is read and then changed in two atomic steps{{.*}} [forkjoin-check-then-act]
    if (const int score = work(i); score > best)
      best = score;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'best' is read and then changed
    if (seats > 0)
      --seats;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'seats' is read and then changed
    if (!flag)
      flag = 1;
    if (i == 0)
      owned = owned + 1;
    int seen = exact;
    while (!exact.compare_exchange_weak(seen, seen + i)) {
    }
  });
  sum = sum + 1;
}

void held_together(int n) {
  std::atomic<int> sum;
  std::mutex mutex;
  fj::parallel_for(0, n, [&](int i) {
    std::lock_guard hold(mutex);
    sum = sum + i;
  });
}

void directives(int n, int total) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int seen;
#pragma omp atomic read
    seen = total;
#pragma omp atomic write
    total = seen + i;
    // CHECK: :[[@LINE-1]]:5: warning: 'total' is read and then changed
  }
}

class Account {
public:
  void withdraw(int amount) {
    std::unique_lock hold(mutex);
    const int before = balance;
    hold.unlock();
    work(amount);
    hold.lock();
    balance = before - amount;
    // CHECK: :[[@LINE-1]]:5: warning: 'balance' is changed because of what was seen before 'mutex' was let go
    // CHECK: :[[@LINE-6]]:24: note: it is read here
  }
  void withdraw_after_second_look(int amount) {
    {
      std::lock_guard hold(mutex);
      if (balance < amount)
        return;
    }
    work(amount);
    std::lock_guard hold(mutex);
    if (balance >= amount)
      balance -= amount;
  }
  void unrelated_steps(int amount) {
    {
      std::lock_guard hold(mutex);
      work(balance);
    }
    std::lock_guard hold(mutex);
    balance += amount;
  }

private:
  std::mutex mutex;
  int balance = 0;
};
