// The heavy half of an asymmetric fence.
#ifndef FJ_SRC_BARRIER_HPP
#define FJ_SRC_BARRIER_HPP

namespace fj::detail {

/// Whether the kernel, and any sandbox, allow process_barrier().
bool enable_process_barrier() noexcept;

/// Acts as if every thread of the process ran a full fence during the call.
void process_barrier() noexcept;

/// Tells the CPU that this thread is spinning.
inline void cpu_relax() noexcept {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

} // namespace fj::detail

#endif // FJ_SRC_BARRIER_HPP
