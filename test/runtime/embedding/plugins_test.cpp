// A host that links fj, and plugins that link it in every other way.
#include "../support.hpp"
#include "load.hpp"
#include "plugin.hpp"

#include <fj/manual_clock.hpp>

#include <filesystem>
#include <set>
#include <vector>

namespace {

using namespace support;

const plugin &load(const std::string &name, int scope = RTLD_LOCAL) {
  return *static_cast<const plugin *>(exports_of(open_plugin(name, scope)));
}

const std::vector<const plugin *> &plugins() {
  static const std::vector loaded{&load("sealed"), &load("hidden"),
                                  &load("on-shared"),
                                  &load("visible", RTLD_GLOBAL)};
  return loaded;
}

TEST(Plugins, RunTasksWhileTheyAreLoaded) {
  for (const plugin *each : plugins())
    EXPECT_EQ(each->sum_at_load, 4950);
}

TEST(Plugins, HaveOneCommonPool) {
  for (const plugin *each : plugins())
    EXPECT_EQ(&each->common_pool(), &fj::common_pool());
}

TEST(Plugins, AgreeOnEachThreadsValue) {
  fj::per_worker<long> sums;
  std::set<const long *> values{&sums.local()};
  meeting all(int(plugins().size()));
  std::vector<const long *> seen(plugins().size());
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < seen.size(); ++i)
      threads.emplace_back([&, i] {
        seen[i] = &plugins()[i]->local(sums);
        for (const plugin *other : plugins())
          EXPECT_EQ(&other->local(sums), seen[i]);
        EXPECT_EQ(&sums.local(), seen[i]);
        all.attend();
      });
  }
  values.insert(seen.begin(), seen.end());
  EXPECT_EQ(values.size(), 1 + seen.size());
}

TEST(Plugins, LoseNoUpdate) {
  fj::per_worker<long> counts;
  fj::pool(4).invoke([&] {
    fj::parallel_for(0, 200'000, [&](int i) {
      ++plugins()[i % plugins().size()]->local(counts);
    });
  });
  EXPECT_EQ(counts.combine(std::plus<>()), 200'000);
}

TEST(Plugins, ForkIntoTheirCallersPoolUntilItLeaves) {
  const std::thread::id caller = std::this_thread::get_id();
  for (const plugin *each : plugins()) {
    fj::pool(1).invoke([&] {
      each->for_each(
          8, [&](int) { EXPECT_EQ(std::this_thread::get_id(), caller); });
    });
    fj::task_group outside;
    each->run_in(outside,
                 [&] { EXPECT_NE(std::this_thread::get_id(), caller); });
  }
}

TEST(Plugins, WakeAWaiterThatSleepsInAnotherModule) {
  for (const plugin *each : plugins()) {
    fj::pool pool(2);
    pool.invoke([&] {
      gate started;
      fj::task_group group;
      each->run_in(group, [&] {
        started.open();
        await([&] { return pool.metrics().running == 1; });
      });
      started.pass();
      group.wait();
    });
    EXPECT_EQ(pool.metrics().steals, 1U);
  }
}

TEST(Plugins, GetASpareFromTheirCallersPool) {
  for (const plugin *each : plugins()) {
    fj::pool pool(1);
    pool.invoke(
        [&] { each->block([&] { EXPECT_EQ(pool.metrics().spares, 1U); }); });
  }
}

TEST(Plugins, HaveOneTimer) {
  fj::manual_clock clock;
  for (const plugin *each : plugins()) {
    fj::future<void> slept = each->sleep_an_hour();
    await([&] { return clock.pending() == 1; });
    clock.advance(std::chrono::hours(1));
    slept.get();
  }
}

TEST(Plugins, MayBeMany) {
  for (int i = 0; i < 40; ++i) {
    const std::string name = "copy-" + std::to_string(i);
    std::filesystem::copy_file("sealed.so", name + ".so");
    EXPECT_EQ(&load(name).common_pool(), &fj::common_pool());
  }
}

TEST(Plugins, MayBeClosedWhileTheirTaskRuns) {
  std::filesystem::copy_file("on-shared.so", "closed.so");
  void *const handle = open_plugin("closed");
  gate closed;
  bool finished = false;
  fj::task_group group;
  static_cast<const plugin *>(exports_of(handle))->run_in(group, [&] {
    closed.pass();
    finished = true;
  });
  EXPECT_EQ(dlclose(handle), 0);
  closed.open();
  group.wait();
  EXPECT_TRUE(finished);
}

} // namespace
