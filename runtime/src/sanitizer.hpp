// Shows ThreadSanitizer the orderings that tasks rely on (a steal, a join, and
// a worker changing hands) even when only the program is instrumented.
#ifndef FJ_SRC_SANITIZER_HPP
#define FJ_SRC_SANITIZER_HPP

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void *address);
extern "C" [[gnu::weak]] void __tsan_release(void *address);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace fj::detail {

inline void show_acquire(const void *address) noexcept {
  if (__tsan_acquire != nullptr)
    __tsan_acquire(const_cast<void *>(address));
}

inline void show_release(const void *address) noexcept {
  if (__tsan_release != nullptr)
    __tsan_release(const_cast<void *>(address));
}

} // namespace fj::detail

#endif // FJ_SRC_SANITIZER_HPP
