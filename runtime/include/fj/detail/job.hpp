#ifndef FJ_DETAIL_JOB_HPP
#define FJ_DETAIL_JOB_HPP

#include <cstddef>

namespace fj::detail {

inline constexpr std::size_t cache_line = 64;

/// What a scheduler runs. It calls `run` once and never touches the job again,
/// so `run` may free it.
struct job {
  void (*run)(job &) noexcept;
};

} // namespace fj::detail

#endif // FJ_DETAIL_JOB_HPP
