#pragma once
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

class Crew {
public:
  explicit Crew(unsigned size) {
    while (hands.size() < size)
      hands.emplace_back(&Crew::serve, this);
  }
  ~Crew() {
    {
      std::lock_guard hold(guard);
      closing = true;
    }
    more.notify_all();
    for (std::thread &hand : hands)
      hand.join();
  }
  void post(std::function<void()> job) {
    std::unique_lock hold(guard);
    room.wait(hold, [&] { return jobs.size() < 64; });
    jobs.push_back(std::move(job));
    ++open;
    more.notify_one();
  }
  template <class F, class... A> auto ask(F &&f, A &&...a) {
    using R = std::invoke_result_t<F, A...>;
    auto job = std::make_shared<std::packaged_task<R()>>(
        std::bind(std::forward<F>(f), std::forward<A>(a)...));
    std::future<R> answer = job->get_future();
    post([job] { (*job)(); });
    return answer;
  }
  template <class F> void each(int first, int last, F body) {
    for (int at = first; at < last; ++at)
      post([&body, at] { body(at); });
    settle();
  }
  void settle() {
    std::unique_lock hold(guard);
    idle.wait(hold, [&] { return open == 0; });
  }

private:
  void serve() {
    std::unique_lock hold(guard);
    while (true) {
      more.wait(hold, [&] { return closing || !jobs.empty(); });
      if (jobs.empty())
        return;
      std::function<void()> job = std::move(jobs.front());
      jobs.pop_front();
      room.notify_one();
      hold.unlock();
      job();
      hold.lock();
      if (--open == 0)
        idle.notify_all();
    }
  }

  std::mutex guard;
  std::condition_variable more, room, idle;
  std::deque<std::function<void()>> jobs;
  std::vector<std::thread> hands;
  int open = 0;
  bool closing = false;
};
