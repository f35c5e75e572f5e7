// What a child of fork(2) can do, and what it is told when it cannot.
#include "../support.hpp"

#include <fj/async.hpp>
#include <fj/manual_clock.hpp>

#include <csignal>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace support;
using namespace std::chrono_literals;

/// Returns in both processes, as fork() does. The parent gets all that the
/// child wrote to standard error, and then how it ended.
std::optional<std::string> fork_and_listen() {
  int ends[2];
  EXPECT_EQ(pipe(ends), 0);
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    alarm(60);
    return std::nullopt;
  }
  close(ends[1]);
  std::string outcome;
  for (char letter = 0; read(ends[0], &letter, 1) == 1;)
    outcome += letter;
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return outcome + (WIFEXITED(status)
                        ? "exit " + std::to_string(WEXITSTATUS(status))
                        : strsignal(WTERMSIG(status)));
}

std::string in_child(const std::function<void()> &body) {
  if (const auto outcome = fork_and_listen())
    return *outcome;
  try {
    body();
  } catch (const std::logic_error &error) {
    std::fprintf(stderr, "threw %s\n", error.what());
  }
  std::exit(testing::Test::HasFailure());
}

fj::task<int> nap() {
  co_await fj::sleep_for(1ms);
  co_return 7;
}

void use_everything() {
  EXPECT_EQ(fib(12), 144);
  EXPECT_EQ(fj::spawn(nap()).get(), 7);
  fj::pool pool(2);
  meeting both(2);
  fj::per_worker<int> visits;
  const auto visit = [&] {
    ++visits.local();
    both.attend();
  };
  pool.invoke([&] { fj::invoke_all(visit, visit); });
  visits.for_each([](int count) { EXPECT_EQ(count, 1); });
  EXPECT_EQ(fj::executor().schedule(1ms, [] { return 8; }).get(), 8);
}

const std::string cannot_wait =
    "fj: a child process cannot wait for a task of its parent\nAborted";

TEST(Child, ExitsThroughTheDestructorsOfWhatItInherited) {
  static fj::pool pool(4);
  static fj::executor executor(fj::fixed_threads(2));
  gate released;
  auto on_pool = fj::submit(pool, [&] { released.pass(); });
  auto on_executor = executor.submit([&] { released.pass(); });
  EXPECT_EQ(in_child([&] {
              on_executor.cancel();
              executor.shutdown();
            }),
            "exit 0");
  released.open();
  on_pool.get();
  on_executor.get();
}

TEST(Child, HasACommonPoolAndATimerOfItsOwnAndSoDoesItsChild) {
  use_everything();
  EXPECT_EQ(in_child([] {
              use_everything();
              EXPECT_EQ(in_child(use_everything), "exit 0");
            }),
            "exit 0");
  use_everything();
}

TEST(Child, IsSoundWhateverTheParentsThreadsWereDoing) {
  const std::jthread busy([](const std::stop_token &stop) {
    while (!stop.stop_requested()) {
      std::thread([] { fj::striped_counter().add(); }).join();
      fj::spawn(nap()).with_timeout(1h).cancel();
      fib(10);
    }
  });
  for (int round = 0; round < 20; ++round)
    EXPECT_EQ(in_child(use_everything), "exit 0");
}

TEST(Child, IsRefusedByItsParentsPoolExecutorAndClock) {
  const auto refusal = [](const std::string &kind) {
    return "threw fj: this " + kind + " belongs to the parent process\nexit 0";
  };
  fj::pool pool(2);
  fj::executor executor;
  fj::manual_clock clock;
  const auto never = [] { ADD_FAILURE(); };
  EXPECT_EQ(in_child([&] { pool.invoke(never); }), refusal("pool"));
  EXPECT_EQ(in_child([&] { fj::submit(pool, never).get(); }), refusal("pool"));
  EXPECT_EQ(in_child([&] { fj::spawn(pool, nap()).get(); }), refusal("pool"));
  EXPECT_EQ(in_child([&] { executor.submit(never).get(); }),
            refusal("executor"));
  EXPECT_EQ(in_child([&] { executor.schedule(1s, never).get(); }),
            refusal("executor"));
  EXPECT_EQ(in_child([&] { clock.advance(1s); }), refusal("manual_clock"));
}

TEST(Child, CannotWaitForItsParentsUnfinishedTasks) {
  const auto check = [] {
    gate released;
    const auto held = [&] { released.pass(); };
    auto task = fj::fork(held);
    fj::task_group group;
    group.run(held);
    auto future = fj::submit(fj::common_pool(), held);
    EXPECT_EQ(in_child([&] { task.join(); }), cannot_wait);
    EXPECT_EQ(in_child([&] { group.wait(); }), cannot_wait);
    EXPECT_EQ(in_child([&] { group.run([] {}); }), cannot_wait);
    EXPECT_EQ(in_child([&] { future.get(); }), cannot_wait);
    EXPECT_EQ(in_child([&] { std::move(future).map([] {}).get(); }),
              cannot_wait);
    released.open();
    future.get();
  };
  check();
  fj::pool(1).invoke(check);
}

TEST(Child, UsesInheritedResultsPromisesAndIdleGroups) {
  auto finished = fj::spawn(nap());
  finished.wait();
  fj::promise<int> promise;
  auto promised = promise.get_future();
  fj::task_group group;
  group.run([] {});
  group.wait();
  EXPECT_EQ(in_child([&] {
              group.run([&] { promise.set_value(finished.get()); });
              EXPECT_EQ(promised.get(), 7);
              group.wait();
            }),
            "exit 0");
  promise.set_value(0);
}

TEST(Child, OfATaskIsOutsideThePoolAndTakesSignals) {
  fj::pool({.parallelism = 1, .name = "forking"}).invoke([] {
    EXPECT_EQ(in_child(use_everything), "exit 0");
    EXPECT_EQ(in_child([] { raise(SIGTERM); }), "Terminated");
  });
}

TEST(Child, CannotReturnToItsParentsScheduler) {
  const std::string stopped = "fj: a child process returned from the task that "
                              "forked it; it must exit or exec\nAborted";
  EXPECT_EQ(fj::submit(fj::common_pool(), fork_and_listen).get(), stopped);
  EXPECT_EQ(fj::executor().submit(fork_and_listen).get(), stopped);
}

TEST(Child, ReturnsFromAnInvokeThatRanOnItsOwnThread) {
  const auto outcome = fj::pool(2).invoke(fork_and_listen);
  if (!outcome)
    std::exit(fib(10));
  EXPECT_EQ(outcome, "exit 55");
}

} // namespace
