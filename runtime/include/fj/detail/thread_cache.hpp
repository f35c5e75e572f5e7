// What inline code knows of its thread.
//
// A linker may or may not merge the thread-local variables of two modules, so
// nothing relies on that. Each module has its own cache of the runtime's record
// of the thread. It starts empty; once filled, the runtime keeps it up to date.
#ifndef FJ_DETAIL_THREAD_CACHE_HPP
#define FJ_DETAIL_THREAD_CACHE_HPP

#include <fj/detail/admission.hpp>

#include <cstdint>

namespace fj::detail {

class deque;

struct thread_cache {
  deque *own_deque = nullptr;
  std::uint32_t number = 0;
  std::uint32_t epoch = 0;      ///< process_epoch(); 0 until it is filled.
  thread_cache *next = nullptr; ///< That of another module.
};

[[gnu::visibility(
    "hidden")]] inline constinit thread_local thread_cache own_cache;

/// These fill the cache, and return its own_deque and its number.
[[gnu::cold]] deque *look_up_deque(thread_cache &cache) noexcept;
[[gnu::cold]] std::uint32_t look_up_number(thread_cache &cache);

/// The deque of the worker that this thread is; null outside a pool.
inline deque *current_deque() noexcept {
  deque *const own = own_cache.own_deque;
  if (own != nullptr) [[likely]]
    return own;
  return look_up_deque(own_cache);
}

/// A small number, from 1, that no other live thread has.
inline std::uint32_t thread_number() {
  const std::uint32_t number = own_cache.number;
  return number != 0 ? number : look_up_number(own_cache);
}

/// 1, and one more in each child of fork(2). What was made in another epoch is
/// inherited: the threads that served it are not in this process.
std::uint32_t process_epoch() noexcept;

} // namespace fj::detail

#endif // FJ_DETAIL_THREAD_CACHE_HPP
