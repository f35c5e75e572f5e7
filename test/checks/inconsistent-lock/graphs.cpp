// REQUIRES: taskflow
// RUN: %check forkjoin-inconsistent-lock %s -- %taskflow

#include <taskflow/taskflow.hpp>

class Timer {
public:
  void plan() {
    std::lock_guard hold(mutex);
    graph.emplace([this] { ++edits; });
  }
  void update() {
    std::lock_guard hold(mutex);
    executor.run(graph).wait();
    edits = 0;
  }
  void edit_now() { ++edits; }
  // CHECK: :[[@LINE-1]]:23: warning: 'edits' is written without 'mutex'

private:
  std::mutex mutex;
  tf::Executor executor;
  tf::Taskflow graph;
  int edits;
};
