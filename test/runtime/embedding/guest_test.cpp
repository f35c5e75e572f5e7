// The runtime's threads leave the program's CPUs and signals as they were.
#include "../support.hpp"

#include <fj/async.hpp>

#include <csignal>
#include <functional>
#include <sched.h>
#include <unistd.h>

namespace {

using namespace support;
using namespace std::chrono_literals;

int cpus_of_this_thread() {
  cpu_set_t mask;
  sched_getaffinity(0, sizeof mask, &mask);
  return CPU_COUNT(&mask);
}

void on_a_pinned_thread(const std::function<void()> &body) {
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    body();
    EXPECT_EQ(cpus_of_this_thread(), 1);
  }).join();
}

bool is_blocked(int signal) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, nullptr, &mask);
  return sigismember(&mask, signal) == 1;
}

/// Calls `body` on a worker, a spare, an executor's thread and the timer's.
void on_each_kind_of_thread(const std::function<void()> &body) {
  fj::pool pool({.parallelism = 1, .name = "guest"});
  pool.invoke([&] {
    body();
    gate done;
    auto task = fj::fork([&] {
      body();
      done.open();
    });
    fj::managed_block([&] { done.pass(); });
  });
  fj::executor executor;
  executor.submit(body).get();

  // The timer triggers the stop token of work that is late.
  gate listening;
  gate stopped;
  auto late = executor.submit([&](const std::stop_token &stop) {
    const std::stop_callback on_timer(stop, [&] {
      body();
      stopped.open();
    });
    listening.open();
    stopped.pass();
  });
  listening.pass();
  EXPECT_THROW(std::move(late).with_timeout(1ms).get(), fj::timed_out);
}

// It comes first, so that the common pool and the timer start here.
TEST(Guest, APinnedThreadNeitherShrinksPoolsNorPinsTheirThreads) {
  const std::size_t parallelism = fj::pool_options().parallelism;
  const int cpus = cpus_of_this_thread();
  on_a_pinned_thread([&] {
    EXPECT_EQ(fj::common_pool().parallelism(), parallelism);
    EXPECT_EQ(fj::fork(cpus_of_this_thread).join(), cpus);
    on_each_kind_of_thread([&] { EXPECT_EQ(cpus_of_this_thread(), cpus); });
  });
}

TEST(Guest, APinnedMainThreadIsOnlyOneOfTheThreads) {
  const std::size_t parallelism = fj::common_pool().parallelism();
  cpu_set_t all;
  cpu_set_t one{};
  sched_getaffinity(0, sizeof all, &all);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  EXPECT_EQ(fj::pool().parallelism(), parallelism);
  sched_setaffinity(0, sizeof all, &all);
}

TEST(Guest, ThreadsBlockTheProgramsSignalsAndNotTheirOwn) {
  on_each_kind_of_thread([] {
    for (const int signal :
         {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGALRM, SIGUSR1, SIGRTMIN})
      EXPECT_TRUE(is_blocked(signal)) << signal;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF})
      EXPECT_FALSE(is_blocked(signal)) << signal;
  });
  EXPECT_FALSE(is_blocked(SIGTERM));
}

TEST(Guest, ASignalThatIsBlockedLaterWaitsForTheProgram) {
  const fj::pool pool(3);
  sigset_t terminate;
  sigemptyset(&terminate);
  sigaddset(&terminate, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &terminate, nullptr);
  kill(getpid(), SIGTERM); // A worker that took it would end the process.
  int taken = 0;
  EXPECT_EQ(sigwait(&terminate, &taken), 0);
  EXPECT_EQ(taken, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &terminate, nullptr);
}

} // namespace
