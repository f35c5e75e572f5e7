// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// What stores callables, and is no parallel pool.

#include <condition_variable>
#include <functional>
#include <mutex>
#include <poll.h>
#include <queue>
#include <thread>
#include <vector>

using Handler = std::function<void()>;

class EventLoop {
public:
  void post(Handler handler) {
    std::lock_guard hold(guard);
    pending.push_back(std::move(handler));
  }
  void run() {
    while (true) {
      std::vector<Handler> ready;
      {
        std::lock_guard hold(guard);
        ready.swap(pending);
      }
      for (Handler &handler : ready)
        handler();
    }
  }

private:
  std::mutex guard;
  std::vector<Handler> pending;
};

void startLoops(EventLoop *loops, int n) {
  for (int i = 0; i < n; ++i)
    std::thread([=] { loops[i].run(); }).detach();
}

class Reactor {
public:
  Reactor() : thread([this] { spin(); }) {}
  void defer(Handler handler) {
    std::lock_guard hold(guard);
    pending.push(std::move(handler));
  }

private:
  void spin() {
    while (poll(&watched, 1, -1) >= 0) {
      std::unique_lock hold(guard);
      Handler next = std::move(pending.front());
      pending.pop();
      hold.unlock();
      next();
    }
  }
  pollfd watched{};
  std::mutex guard;
  std::queue<Handler> pending;
  std::jthread thread;
};

// Its threads call every listener, and take none away.
class Watcher {
public:
  explicit Watcher(int n) {
    for (int i = 0; i < n; ++i)
      threads.emplace_back([this] {
        while (true) {
          std::unique_lock hold(guard);
          const std::vector<Handler> all = listeners;
          hold.unlock();
          for (const Handler &listener : all)
            listener();
        }
      });
  }
  void subscribe(Handler listener) {
    std::lock_guard hold(guard);
    listeners.push_back(std::move(listener));
  }

private:
  std::mutex guard;
  std::vector<Handler> listeners;
  std::vector<std::jthread> threads;
};

// Many threads, which call the work under one lock.
class Turnstile {
public:
  explicit Turnstile(int n) {
    for (int i = 0; i < n; ++i)
      threads.emplace_back([this] {
        while (true) {
          std::unique_lock hold(guard);
          more.wait(hold, [&] { return !pending.empty(); });
          pending.front()();
          pending.pop();
        }
      });
  }
  void pass(Handler handler) {
    std::lock_guard hold(guard);
    pending.push(std::move(handler));
    more.notify_one();
  }

private:
  std::mutex guard;
  std::condition_variable more;
  std::queue<Handler> pending;
  std::vector<std::jthread> threads;
};

class Actor {
public:
  Actor() : thread(&Actor::live, this) {}
  void tell(Handler message) {
    std::lock_guard hold(guard);
    inbox.push(std::move(message));
    more.notify_one();
  }
  void begin() {
    tell([this] { step(); });
  }

private:
  // This runs on the actor's own thread.
  void step() {
    tell([this] { ++steps; });
    ++steps;
  }
  void live() {
    while (true) {
      std::unique_lock hold(guard);
      more.wait(hold, [&] { return !inbox.empty(); });
      Handler message = std::move(inbox.front());
      inbox.pop();
      hold.unlock();
      message();
    }
  }
  int steps = 0;
  std::mutex guard;
  std::condition_variable more;
  std::queue<Handler> inbox;
  std::jthread thread;
};

void makeActors(std::vector<Actor *> &all, int n) {
  for (int i = 0; i < n; ++i)
    all.push_back(new Actor);
}

struct Session {
  void onData(EventLoop &loop, Reactor &reactor, int n);
  void setUp(Watcher &watcher, Turnstile &turnstile, Actor &actor, int n);
  long a = 0, b = 0, c = 0, d = 0, e = 0;
};

void Session::onData(EventLoop &loop, Reactor &reactor, int n) {
  for (int i = 0; i < n; ++i) {
    loop.post([this] { ++a; });
    reactor.defer([this] { ++b; });
  }
  a = b = 0;
}

void Session::setUp(Watcher &watcher, Turnstile &turnstile, Actor &actor,
                    int n) {
  for (int i = 0; i < n; ++i) {
    watcher.subscribe([this] { ++c; });
    turnstile.pass([this] { ++d; });
    actor.tell([this] { ++e; });
  }
}
