#include "barrier.hpp"

#include "process.hpp"

#include <cstdio>
#include <cstdlib>
#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace fj::detail {
namespace {

bool membarrier(int command) noexcept {
  return syscall(SYS_membarrier, command, 0, 0) == 0;
}

} // namespace

bool enable_process_barrier() noexcept {
  if (!membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) ||
      !membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED))
    return false;
  process().has_barrier.store(true);
  return true;
}

void process_barrier() noexcept {
  if (membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED))
    return;
  // Going on could run a task twice.
  std::perror("fj: membarrier was allowed when the pool was made, but now");
  std::abort();
}

} // namespace fj::detail
