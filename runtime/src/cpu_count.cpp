#include "cpu_count.hpp"

#include "cpu_set.hpp"

#include <fj/pool.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace fj::detail {
namespace {

std::optional<std::size_t> quota_in(const std::string &directory) {
  // No quota is spelled "max" in version 2, and -1 in version 1.
  long long quota = 0;
  long long period = 0;
  if (!(std::ifstream(directory + "/cpu.max") >> quota >> period)) {
    std::ifstream(directory + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(directory + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0)
    return std::nullopt;
  return static_cast<std::size_t>((quota - 1) / period + 1);
}

} // namespace

std::optional<std::size_t> cgroup_cpu_quota(const std::string &root) {
  std::optional<std::size_t> tightest;
  std::ifstream memberships(root + "/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    std::istringstream fields(line);
    std::string hierarchy;
    std::string controllers;
    std::string path;
    std::getline(fields, hierarchy, ':');
    std::getline(fields, controllers, ':');
    std::getline(fields, path);
    if (!controllers.empty() &&
        ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    // A container may have its own cgroup mounted at the top, so walk up to it.
    std::string mount = root + "/sys/fs/cgroup";
    mount += controllers.empty() ? "" : "/cpu";
    for (;; path.erase(path.rfind('/'))) {
      if (const auto quota = quota_in(mount + path))
        tightest = std::min(*quota, tightest.value_or(*quota));
      if (path.find('/') == std::string::npos)
        break;
    }
  }
  return tightest;
}

std::size_t available_cpus() {
  const std::size_t cpus = cpu_set::of_process().size();
  return std::min(cpus, cgroup_cpu_quota("").value_or(cpus));
}

} // namespace fj::detail
