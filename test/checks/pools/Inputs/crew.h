#include <condition_variable>
#include <functional>
#include <mutex>
#include <queue>
#include <thread>
#include <vector>

class Crew {
public:
  explicit Crew(int size);
  void post(std::function<void()> job);
  void settle();

private:
  void serve();
  std::mutex guard;
  std::condition_variable changed;
  std::queue<std::function<void()>> jobs;
  std::vector<std::jthread> hands;
  int open = 0;
};
