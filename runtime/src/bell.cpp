#include "bell.hpp"

#include "process.hpp"

#include <cerrno>
#include <climits>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace fj::detail {

bell &bell::of(const void *object) noexcept {
  constexpr unsigned index_bits = process_state::bell_index_bits;
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::uint64_t address = reinterpret_cast<std::uintptr_t>(object);
  return process().bells[(address * golden_ratio) >> (64 - index_bits)];
}

void bell::ring() noexcept {
  rings_.fetch_add(1);
  syscall(SYS_futex, &rings_, FUTEX_WAKE_PRIVATE, INT_MAX);
}

bool bell::sleep(std::uint32_t seen, clock::time_point deadline) noexcept {
  const std::chrono::nanoseconds time = deadline.time_since_epoch();
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  const timespec until{seconds.count(), (time - seconds).count()};
  return syscall(SYS_futex, &rings_, FUTEX_WAIT_BITSET_PRIVATE, seen,
                 deadline == clock::time_point::max() ? nullptr : &until,
                 nullptr, FUTEX_BITSET_MATCH_ANY) == 0 ||
         errno != ETIMEDOUT;
}

} // namespace fj::detail
