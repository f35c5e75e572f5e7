// Loops and reductions against a sequential oracle.
#include "support.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace support;

struct shape {
  int first;
  int size;
  std::size_t grain;

  [[nodiscard]] int last() const { return first + size; }
};

/// Runs `check` in pools of every size, on ranges around each threshold.
void for_every_shape(
    const std::function<void(const shape &, std::mt19937 &)> &check) {
  std::mt19937 random(seed());
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    for (const int grain : {0, 1, 2, 7, 16})
      for (const int size : {0, 1, 2, 3, grain - 1, grain, grain + 1, 2 * grain,
                             2 * grain + 1, 64, 65, int(random() % 700)}) {
        const shape range{int(random() % 21) - 10, std::max(size, 0),
                          static_cast<std::size_t>(grain)};
        SCOPED_TRACE(testing::Message()
                     << workers << " workers, first " << range.first
                     << ", size " << range.size << ", grain " << grain);
        pool.invoke([&] { check(range, random); });
      }
  }
}

TEST(ParallelFor, VisitsEachIndexOnce) {
  for_every_shape([](const shape &range, std::mt19937 &) {
    std::vector<int> visits(range.size);
    fj::parallel_for(
        range.first, range.last(), [&](int i) { ++visits.at(i - range.first); },
        range.grain);
    EXPECT_EQ(visits, std::vector<int>(range.size, 1));
  });
}

TEST(ParallelFor, CoversTheRangeWithPiecesWithinTheGrain) {
  for_every_shape([](const shape &range, std::mt19937 &) {
    std::vector<int> visits(range.size);
    const int grain = static_cast<int>(range.grain);
    fj::parallel_for(
        range.first, range.last(),
        [&](int begin, int end) {
          EXPECT_LT(begin, end);
          if (grain != 0) {
            EXPECT_LE(end - begin, grain);
            EXPECT_GE(end - begin, std::min(range.size, grain / 2));
          }
          for (int i = begin; i < end; ++i)
            ++visits.at(i - range.first);
        },
        grain);
    EXPECT_EQ(visits, std::vector<int>(range.size, 1));
  });
}

TEST(ParallelFor, NamesTheRangeThatFailed) {
  for_every_shape([](const shape &range, std::mt19937 &random) {
    if (range.size == 0)
      return;
    const auto pick = [&] { return range.first + int(random() % range.size); };
    const std::array bad{pick(), pick()};
    std::vector<int> visits(range.size);
    fj::index_range failed;
    const long thrown =
        fault_of([&] {
          fj::parallel_for(range.first, range.last(),
                           [&](int i) {
                             ++visits.at(i - range.first);
                             if (i == bad[0] || i == bad[1])
                               throw fault{i + 100};
                           },
                           {.grain = range.grain, .failed_range = &failed});
        }) -
        100;
    EXPECT_TRUE(thrown == bad[0] || thrown == bad[1]);
    EXPECT_LE(failed.first, thrown);
    EXPECT_GT(failed.last, thrown);
    if (range.grain != 0) {
      EXPECT_LE(failed.last - failed.first, std::int64_t(range.grain));
    }
    EXPECT_EQ(std::ranges::max(visits), 1);
  });
}

TEST(ParallelFor, EitherFinishesOrReportsCancellation) {
  for_every_shape([](const shape &range, std::mt19937 &random) {
    const int trigger = range.first + int(random() % (range.size + 1));
    std::stop_source source;
    std::vector<int> visits(range.size);
    bool reported = false;
    try {
      fj::parallel_for(range.first, range.last(),
                       [&](int i) {
                         ++visits.at(i - range.first);
                         if (i == trigger)
                           source.request_stop();
                       },
                       {.grain = range.grain, .stop = source.get_token()});
    } catch (const fj::cancelled &) {
      reported = true;
    }
    EXPECT_EQ(reported, std::ranges::count(visits, 0) != 0);
    EXPECT_TRUE(std::ranges::all_of(visits, [](int n) { return n <= 1; }));
  });
}

TEST(ParallelFor, StopsAtOnceOnOneWorker) {
  fj::pool(1).invoke([] {
    int visits = 0;
    std::stop_source source;
    const auto stop = [&](int) { visits += 1, source.request_stop(); };
    EXPECT_THROW(fj::parallel_for(0, 100, stop,
                                  {.grain = 1, .stop = source.get_token()}),
                 fj::cancelled);
    EXPECT_THROW(fj::parallel_for(0, 100, [&](int) { throw fault{++visits}; }),
                 fault);
    EXPECT_EQ(visits, 2);
  });
}

TEST(ParallelFor, RefusesBadBoundsBeforeRunningAnything) {
  const auto never = [](auto...) { ADD_FAILURE(); };
  EXPECT_THROW(fj::parallel_for(5, 4, never), std::invalid_argument);
  EXPECT_THROW(fj::parallel_for(5U, -1, never), std::invalid_argument);
  EXPECT_THROW(fj::parallel_for(-1, 5U, never), std::invalid_argument);
  EXPECT_THROW(fj::parallel_for(0, 4, never, -1), std::invalid_argument);
  EXPECT_THROW(fj::parallel_for_2d(0, 0, 1, 0, never), std::invalid_argument);
  EXPECT_THROW(fj::parallel_for_2d(0L, LONG_MAX, 0, 3, never),
               std::invalid_argument);
  EXPECT_THROW(
      (void)fj::parallel_reduce(1, 0, 0, std::negate<>(), std::plus<>()),
      std::invalid_argument);
}

TEST(ParallelFor, ReachesTheLimitsOfTheIndexType) {
  std::atomic<int> count{0};
  fj::parallel_for(INT_MAX - 3, INT_MAX, [&](int) { ++count; });
  fj::parallel_for(std::int8_t{-128}, std::int8_t{127}, [&](int) { ++count; });
  EXPECT_EQ(count, 3 + 255);
  std::atomic<unsigned long> covered{0};
  fj::parallel_for(LONG_MIN, LONG_MAX, [&](long begin, long end) {
    covered += static_cast<unsigned long>(end) - begin;
  });
  EXPECT_EQ(covered, ULONG_MAX);
}

TEST(ParallelFor2d, VisitsEachCellOnce) {
  for_every_shape([](const shape &rows, std::mt19937 &random) {
    const int width = int(random() % 6);
    std::vector<int> visits(rows.size * width);
    fj::parallel_for_2d(rows.first, rows.last(), -2, width - 2,
                        [&](int row, int column) {
                          EXPECT_LT(column + 2, width);
                          ++visits.at((row - rows.first) * width + column + 2);
                        },
                        {.grain = rows.grain});
    EXPECT_EQ(visits, std::vector<int>(visits.size(), 1));
  });
}

TEST(ParallelFor2d, NamesTheRowsThatFailed) {
  fj::index_range rows;
  const auto body = [](int row, int column) {
    if (row == 13 && column == 3)
      throw fault{};
  };
  EXPECT_THROW(fj::parallel_for_2d(10, 18, 0, 4, body,
                                   {.grain = 8, .failed_range = &rows}),
               fault);
  EXPECT_EQ(rows.first, 12);
  EXPECT_EQ(rows.last, 14);
}

TEST(ParallelReduce, KeepsTheOrderWithEachFormOfBody) {
  for_every_shape([](const shape &range, std::mt19937 &) {
    const auto one = [](int i) { return std::to_string(i) + ","; };
    const auto onto = [&](int begin, int end, std::string text) {
      for (int i = begin; i < end; ++i)
        text += one(i);
      return text;
    };
    const auto many = [&](int begin, int end) { return onto(begin, end, ""); };
    const auto reduce = [&](auto body) {
      return fj::parallel_reduce(range.first, range.last(), std::string(), body,
                                 std::plus<>(), range.grain);
    };
    const std::string expected = many(range.first, range.last());
    EXPECT_EQ(reduce(one), expected);
    EXPECT_EQ(reduce(many), expected);
    EXPECT_EQ(reduce(onto), expected);
  });
}

TEST(ParallelReduce, GivesTheSameBitsOnAnyNumberOfWorkers) {
  std::mt19937 random(seed());
  std::vector<double> values(50'001);
  for (double &value : values)
    value = std::ldexp(double(random()) - 2e9, int(random() % 60));
  const auto sum = [&](std::size_t grain) {
    return fj::parallel_reduce(
        0, values.size(), 0.0, [&](std::size_t i) { return values[i]; },
        std::plus<>(), grain);
  };
  const std::array<std::size_t, 5> grains{0, 1, 30, 1000, values.size()};
  std::vector<double> expected;
  for (const std::size_t grain : grains)
    expected.push_back(sum(grain));
  // These values are sensitive to grouping.
  ASSERT_NE(std::ranges::min(expected), std::ranges::max(expected));
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    for (std::size_t i = 0; i < grains.size(); ++i)
      EXPECT_EQ(pool.invoke([&] { return sum(grains[i]); }), expected[i]);
  }
}

TEST(ParallelReduce, NamesTheRangeWhoseCombineFailed) {
  fj::index_range failed;
  const auto length = [](int begin, int end) { return end - begin; };
  const auto add = [](int left, int right) {
    return left + right == 8 ? throw fault{} : left + right;
  };
  EXPECT_THROW((void)fj::parallel_reduce(2, 10, 0, length, add,
                                         {.grain = 1, .failed_range = &failed}),
               fault);
  EXPECT_EQ(failed.first, 2);
  EXPECT_EQ(failed.last, 10);
}

} // namespace
