// Grades a day of sensor readings. Five mistakes are marked; corrected.cpp is
// the same program without them.

#include <fj/fj.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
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
    days[sensor] = download(sensor); // 1: a worker waits for the network
  });
  return days;
}

static int peak(std::span<const int> day) {
  if (day.size() <= 1) // 2: a task for every reading
    return day.empty() ? 0 : day[0];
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
  // 3: the parent forks both halves, and then has nothing to do
  auto evening = fj::fork([=] { return total(day.subspan(half)); });
  return evening.join() - morning.join();
}

static long count_alarms(const Readings &day) {
  long alarms = 0;
  fj::parallel_for(0, day.size(), [&](std::size_t second) {
    if (day[second] > 950)
      ++alarms; // 4: every task writes one counter
  });
  return alarms;
}

static void sort_days(std::vector<Readings> &days) {
  fj::parallel_for(0, days.size(), [&](std::size_t sensor) {
    Readings &day = days[sensor];
    const auto noon = day.begin() + 43200;
    // 5: a thread for each task, on top of the pool's own
    std::thread helper([&] { std::sort(day.begin(), noon); });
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
