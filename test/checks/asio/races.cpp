// Races between handlers posted to an Asio pool.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

namespace asio = boost::asio;
int work(int);
void use(int);

void posted_sums(int sum, int n) {
  asio::thread_pool pool(4);
  for (int i = 0; i < n; ++i)
    asio::post(pool, [&sum, i] { sum += work(i); });
    // CHECK: :[[@LINE-1]]:34: warning: 'sum' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  pool.join();
}

void on_one_strand(int sum, int n) {
  asio::thread_pool pool(4);
  auto strand = asio::make_strand(pool);
  for (int i = 0; i < n; ++i)
    asio::post(strand, [&sum, i] { sum += work(i); });
  pool.join();
}

void bound_to_one_strand(int sum, int n) {
  asio::thread_pool pool(4);
  auto strand = asio::make_strand(pool);
  for (int i = 0; i < n; ++i)
    asio::post(pool,
               asio::bind_executor(strand, [&sum, i] { sum += work(i); }));
  pool.join();
}

void posted_counter(int n) {
  asio::thread_pool pool(4);
  for (int i = 0; i < n; ++i)
    asio::post(pool, [&] { use(i); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  pool.join();
}
