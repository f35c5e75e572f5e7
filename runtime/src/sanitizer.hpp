// Shows the sanitizers what they cannot see when only the program is
// instrumented, such as the ordering in a steal, a join, or a worker's
// handover.
#ifndef FJ_SRC_SANITIZER_HPP
#define FJ_SRC_SANITIZER_HPP

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void *address);
extern "C" [[gnu::weak]] void __tsan_release(void *address);
extern "C" [[gnu::weak]] void __lsan_ignore_object(const void *address);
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

/// For an object that is left undestroyed on purpose.
inline void show_abandoned(const void *object) noexcept {
  if (__lsan_ignore_object != nullptr)
    __lsan_ignore_object(object);
}

} // namespace fj::detail

#endif // FJ_SRC_SANITIZER_HPP
