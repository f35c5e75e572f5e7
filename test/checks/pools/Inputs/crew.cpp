#include "crew.h"

Crew::Crew(int size) {
  for (int i = 0; i < size; ++i)
    hands.emplace_back([this] { serve(); });
}

#ifndef ELSEWHERE
void Crew::post(std::function<void()> job) {
  std::lock_guard hold(guard);
  jobs.push(std::move(job));
  ++open;
  changed.notify_all();
}
#endif

void Crew::settle() {
  std::unique_lock hold(guard);
  changed.wait(hold, [&] { return open == 0; });
}

void Crew::serve() {
  while (true) {
    std::unique_lock hold(guard);
    changed.wait(hold, [&] { return !jobs.empty(); });
    auto job = std::move(jobs.front());
    jobs.pop();
    hold.unlock();
    job();
    hold.lock();
    --open;
    changed.notify_all();
  }
}
