// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// Objects with a virtual method in an intrusive list, and a class of threads.

#include <pthread.h>
#include <vector>

class Thread {
public:
  virtual ~Thread() = default;
  void launch() { pthread_create(&id, nullptr, enter, this); }
  void await() { pthread_join(id, nullptr); }

private:
  virtual void live() = 0;
  static void *enter(void *self) {
    static_cast<Thread *>(self)->live();
    return nullptr;
  }
  pthread_t id;
};

struct Chore {
  virtual ~Chore() = default;
  virtual void perform() = 0;
  Chore *next = nullptr;
};

class Household {
public:
  explicit Household(int size) {
    for (int i = 0; i < size; ++i) {
      members.push_back(new Member(this));
      members.back()->launch();
    }
  }
  void assign(Chore *chore) {
    pthread_mutex_lock(&lock);
    chore->next = first;
    first = chore;
    ++left;
    pthread_cond_signal(&added);
    pthread_mutex_unlock(&lock);
  }
  void finish() {
    pthread_mutex_lock(&lock);
    while (left)
      pthread_cond_wait(&done, &lock);
    pthread_mutex_unlock(&lock);
  }

private:
  struct Member : Thread {
    explicit Member(Household *home) : home(home) {}
    void live() override {
      while (Chore *chore = home->take()) {
        chore->perform();
        delete chore;
        home->tick();
      }
    }
    Household *home;
  };
  Chore *take() {
    pthread_mutex_lock(&lock);
    while (!first)
      pthread_cond_wait(&added, &lock);
    Chore *chore = first;
    first = chore->next;
    pthread_mutex_unlock(&lock);
    return chore;
  }
  void tick() {
    pthread_mutex_lock(&lock);
    if (--left == 0)
      pthread_cond_broadcast(&done);
    pthread_mutex_unlock(&lock);
  }

  pthread_mutex_t lock;
  pthread_cond_t added, done;
  Chore *first = nullptr;
  int left = 0;
  std::vector<Member *> members;
};

struct Add : Chore {
  Add(long *into, int x) : into(into), x(x) {}
  void perform() override { *into += x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  long *into;
  int x;
};

struct Put : Chore {
  Put(long *into, int x) : into(into), x(x) {}
  void perform() override { *into += x; }
  long *into;
  int x;
};

long racy(Household &home, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    home.assign(new Add(&total, i));
  home.finish();
  return total;
}

long apart(Household &home, long *out, int n) {
  for (int i = 0; i < n; ++i)
    home.assign(new Put(&out[i], i));
  home.finish();
  return out[0];
}
