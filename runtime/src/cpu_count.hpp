#ifndef FJ_SRC_CPU_COUNT_HPP
#define FJ_SRC_CPU_COUNT_HPP

#include <cstddef>
#include <optional>
#include <string>

namespace fj::detail {

/// The tightest CPU quota, rounded up, on this process's cgroup (version 1 or
/// 2) and its ancestors. `root` is put before /proc and /sys.
std::optional<std::size_t> cgroup_cpu_quota(const std::string &root);

} // namespace fj::detail

#endif // FJ_SRC_CPU_COUNT_HPP
