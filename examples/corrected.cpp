// Grades a day of sensor readings. This is mistakes.cpp with its five mistakes
// put right.

#include <fj/fj.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <numeric>
#include <span>
#include <thread>
#include <vector>

using Readings = std::vector<int>;

// Stands in for a request to the sensor.
static Readings download(int sensor) {
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  Readings day(86400);
  for (int second = 0; int &reading : day)
    reading = (second++ * 37 + sensor * 101) % (900 + 20 * sensor);
  return day;
}

static std::vector<Readings> download_all(int sensors) {
  std::vector<Readings> days(sensors);
  fj::parallel_for(0, sensors, [&](int sensor) {
    // 1: the pool gets a spare worker while this one waits
    days[sensor] = fj::managed_block([&] { return download(sensor); });
  });
  return days;
}

static int peak(std::span<const int> day) {
  if (day.size() <= 4096) // 2: small pieces are not worth a task
    return day.empty() ? 0 : *std::max_element(day.begin(), day.end());
  const std::size_t half = day.size() / 2;
  auto morning = fj::fork([=] { return peak(day.first(half)); });
  const int evening = peak(day.subspan(half));
  return std::max(morning.join(), evening);
}

static long total(std::span<const int> day) {
  return std::accumulate(day.begin(), day.end(), 0L);
}

static long drift(std::span<const int> day) {
  const std::size_t half = day.size() / 2;
  auto morning = fj::fork([=] { return total(day.first(half)); });
  // 3: the parent does one half itself
  const long evening = total(day.subspan(half));
  return evening - morning.join();
}

static long count_alarms(const Readings &day) {
  // 4: each task returns a count of its own
  return fj::parallel_reduce(
      0, day.size(), 0L,
      [&](std::size_t second) { return day[second] > 950 ? 1L : 0L; },
      std::plus<>());
}

static void sort_days(std::vector<Readings> &days) {
  fj::parallel_for(0, days.size(), [&](std::size_t sensor) {
    Readings &day = days[sensor];
    const auto noon = day.begin() + 43200;
    // 5: nested work goes to the same pool
    auto helper = fj::fork([&] { std::sort(day.begin(), noon); });
    std::sort(noon, day.end());
    helper.join();
    Readings merged(day.size());
    std::merge(day.begin(), noon, noon, day.end(), merged.begin());
    day.swap(merged);
  });
}

int main() {
  std::vector<Readings> days = download_all(4);
  for (const Readings &day : days)
    std::printf("peak %d, drift %ld, alarms %ld\n", peak(day), drift(day),
                count_alarms(day));
  sort_days(days);
  for (const Readings &day : days)
    std::printf("median %d\n", day[day.size() / 2]);
}
