// A serial stage or node excludes only itself.
// RUN: %check forkjoin-shared-accumulator,forkjoin-unjoined-task %s

#include <tbb/flow_graph.h>
#include <tbb/parallel_pipeline.h>

using Node = tbb::flow::function_node<int, int>;
constexpr auto Serial = tbb::filter_mode::serial_in_order;

void pipelines(int &open, int &one_token, int &read, int &written) {
  tbb::parallel_pipeline(4, tbb::make_filter<void, int>(Serial, [&](tbb::flow_control &) { return ++open + ++read; }) &
                                // CHECK: :[[@LINE-1]]:{{.*}} warning: 'open'
                                tbb::make_filter<int, void>(Serial, [&](int) { written += --open; }));
  tbb::parallel_pipeline(1, tbb::make_filter<void, int>(Serial, [&](tbb::flow_control &) { return ++one_token; }) &
                                tbb::make_filter<int, void>(Serial, [&](int) { --one_token; }));
}

void many_messages(int &steps, int n) {
  tbb::flow::graph graph;
  Node first(graph, tbb::flow::serial, [&](int) { return ++steps; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'steps'
  Node second(graph, tbb::flow::serial, [&](int) { return ++steps; });
  tbb::flow::make_edge(first, second);
  for (int i = 0; i < n; ++i)
    first.try_put(i);
  graph.wait_for_all();
}

void one_message_at_a_time(int &steps, int n) {
  tbb::flow::graph graph;
  Node first(graph, tbb::flow::serial, [&](int) { return ++steps; });
  Node second(graph, tbb::flow::serial, [&](int) { return ++steps; });
  tbb::flow::make_edge(first, second);
  for (int i = 0; i < n; ++i) {
    first.try_put(i);
    graph.wait_for_all();
  }
}

void never_waits(int item) {
  tbb::flow::graph graph;
  Node node(graph, tbb::flow::serial, [](int x) { return x; });
  node.try_put(item);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'graph' is destroyed while the graph may still be running; wait for the graph
}

void waits_if_it_has_started(int item) {
  tbb::flow::graph graph;
  Node node(graph, tbb::flow::serial, [](int x) { return x; });
  if (item > 0) {
    node.try_put(item);
    graph.wait_for_all();
  }
}
