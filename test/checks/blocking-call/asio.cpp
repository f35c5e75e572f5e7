// RUN: %check forkjoin-blocking-call,forkjoin-pool-in-hot-path %s

// Boost 1.74 uses std::exchange without including its header.
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/thread_pool.hpp>

namespace asio = boost::asio;

void reads(int n, asio::ip::tcp::socket *sockets, char **data) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    asio::read(sockets[i], asio::buffer(data[i], 8));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'boost::asio::read' waits for the network
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sockets[i].async_read_some(asio::buffer(data[i], 8), [](auto, auto) {});
}

void pools(int n) {
  for (int i = 0; i < n; ++i) {
    asio::thread_pool pool(4);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'boost::asio::thread_pool' is made in every iteration
    asio::post(pool, [] { sleep(1); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps on a pool worker
    pool.join();
  }
}
