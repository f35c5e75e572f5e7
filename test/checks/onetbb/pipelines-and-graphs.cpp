// RUN: %check forkjoin-* %s

#include <cstdio>
#include <tbb/flow_graph.h>
#include <tbb/parallel_pipeline.h>
#include <unistd.h>

using namespace tbb::flow;
using tbb::filter_mode;

int work(int);

static int read_item(std::FILE *in, tbb::flow_control &control) {
  int item = 0;
  if (std::fread(&item, sizeof item, 1, in) != 1)
    control.stop();
  return item;
}

long serial_stages_do_the_io(std::FILE *in, std::FILE *out) {
  long count = 0;
  tbb::parallel_pipeline(
      8,
      tbb::make_filter<void, int>(
          filter_mode::serial_in_order,
          [&](tbb::flow_control &control) { return read_item(in, control); }) &
          tbb::make_filter<int, int>(filter_mode::parallel,
                                     [](int item) { return work(item); }) &
          tbb::make_filter<int, void>(filter_mode::serial_out_of_order,
                                      [&](int item) {
                                        std::fwrite(&item, sizeof item, 1, out);
                                        std::printf("%ld\n", ++count);
                                      }));
  return count;
}

long parallel_stages_do(std::FILE *in, std::FILE *out) {
  long count = 0;
  tbb::filter<void, int> read(
      filter_mode::serial_in_order,
      [&](tbb::flow_control &control) { return read_item(in, control); });
  tbb::filter<int, int> write(filter_mode::parallel, [&](int item) {
    std::fwrite(&item, sizeof item, 1, out);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fwrite' waits for file I/O {{.*}} [forkjoin-blocking-call]
    ++count;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'count' is modified {{.*}} [forkjoin-shared-accumulator]
    return item;
  });
  tbb::filter<int, void> show(filter_mode::parallel, [](int item) {
    std::printf("%d\n", item);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element, {{.*}} [forkjoin-logging-in-task]
  });
  tbb::parallel_pipeline(8, read & write & show);
  return count;
}

long serial_nodes(std::FILE *in) {
  long total = 0;
  graph flow;
  input_node<int> read(
      flow, [&](tbb::flow_control &control) { return read_item(in, control); });
  function_node<int, int> compute(flow, unlimited,
                                  [](int item) { return work(item); });
  function_node<int> add(flow, serial, [&](int item) { total += item; });
  make_edge(read, compute);
  make_edge(compute, add);
  read.activate();
  flow.wait_for_all();
  return total;
}

long unlimited_node(int n) {
  long total = 0;
  graph flow;
  function_node<int> add(flow, unlimited, [&](int item) {
    usleep(item);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps {{.*}} [forkjoin-blocking-call]
    total += item;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'total' is modified {{.*}} [forkjoin-shared-accumulator]
  });
  for (int i = 0; i < n; ++i)
    add.try_put(i);
  flow.wait_for_all();
  return total;
}

void limited_node(int n) {
  using Node = multifunction_node<int, std::tuple<int>>;
  graph flow;
  Node relay(flow, 4, [](int item, Node::output_ports_type &ports) {
    usleep(item);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps {{.*}} [forkjoin-blocking-call]
    std::get<0>(ports).try_put(item);
  });
  for (int i = 0; i < n; ++i)
    relay.try_put(i);
  flow.wait_for_all();
}

int an_edge_orders_nodes() {
  int value = 0;
  graph flow;
  continue_node<continue_msg> first(flow, [&](continue_msg) { value = work(0); });
  broadcast_node<continue_msg> between(flow);
  continue_node<continue_msg> second(flow, [&](continue_msg) { value += work(1); });
  make_edge(first, between);
  make_edge(between, second);
  first.try_put({});
  flow.wait_for_all();
  return value;
}

void a_serial_node_may_write(std::FILE *out, int n) {
  graph flow;
  function_node<int> write(flow, serial, [&](int item) {
    std::fwrite(&item, sizeof item, 1, out);
  });
  for (int i = 0; i < n; ++i)
    write.try_put(i);
  flow.wait_for_all();
}
