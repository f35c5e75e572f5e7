// What a unique_ptr owns ends with it, unless it has been given away.
// RUN: %check forkjoin-shared-accumulator,forkjoin-dangling-capture,forkjoin-unjoined-task %s

#include <memory>
#include <thread>
#include <vector>

int joined_by_reset() {
  int result = 0;
  auto worker = std::make_unique<std::jthread>([&] { result = 1; });
  worker.reset();
  return result;
}

int joined_by_scope() {
  int result = 0;
  {
    std::unique_ptr<std::jthread> worker(new std::jthread([&] { result = 1; }));
  }
  return result;
}

int read_before_reset() {
  int result = 0;
  auto worker = std::make_unique<std::jthread>([&] { result = 1; });
  // CHECK: warning: {{.*}}'result'
  const int early = result;
  worker.reset();
  return early;
}

struct Joiner {
  void operator()(std::thread *worker) const {
    worker->join();
    delete worker;
  }
};

int joined_by_deleter() {
  int result = 0;
  {
    std::unique_ptr<std::thread, Joiner> worker(new std::thread([&] { result = 1; }));
  }
  return result;
}

struct Box {
  std::unique_ptr<int> cell = std::make_unique<int>();
};

void given_away(std::vector<Box> &boxes, std::unique_ptr<int> &keeper, int *&raw) {
  std::thread first, second, third;
  {
    auto moved = std::make_unique<int>(), released = std::make_unique<int>();
    Box box;
    first = std::thread([cell = moved.get()] { *cell = 1; });
    second = std::thread([cell = released.get()] { *cell = 2; });
    third = std::thread([cell = box.cell.get()] { *cell = 3; });
    keeper = std::move(moved);
    raw = released.release();
    boxes.push_back(std::move(box));
  }
  first.join();
  second.join();
  third.join();
}

struct Link {
  std::unique_ptr<Link> next;
};
void owns_its_own_kind() { Link head; }

void freed_early() {
  auto cell = std::make_unique<int>();
  std::thread writer([raw = cell.get()] { *raw = 1; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}[forkjoin-dangling-capture]
  cell = nullptr;
  writer.join();
}
