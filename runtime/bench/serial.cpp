#include "workloads.hpp"

namespace bench {
namespace {

struct serial_runtime {
  explicit serial_runtime(int workers) {
    if (workers != 1)
      throw std::invalid_argument("the serial version has one worker");
  }

  static void enter(auto body) { body(); }
  static void enter_tasks(auto body) { body(); }
  static std::uint64_t both(auto forked, auto local) {
    const std::uint64_t first = local();
    return forked() + first;
  }
  static void for_even(std::size_t size, auto body) { body(0, size); }
  static void for_uneven(std::size_t size, auto body) {
    for (std::size_t i = 0; i < size; ++i)
      body(i);
  }
  static std::uint64_t sum(std::size_t size, auto body) {
    return body(0, size);
  }
};

} // namespace

measurement measure_serial(const request &asked) {
  return workloads<serial_runtime>(asked).measure();
}

} // namespace bench
