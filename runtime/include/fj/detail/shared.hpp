// Shared ownership whose count changes only inside the library. That of a
// std::shared_ptr is inline, so ThreadSanitizer would see the half of the
// changes that an instrumented program makes, and report a race.
#ifndef FJ_DETAIL_SHARED_HPP
#define FJ_DETAIL_SHARED_HPP

#include <atomic>
#include <cstddef>
#include <utility>

namespace fj::detail {

class counted {
public:
  virtual ~counted();

  void retain() noexcept;
  void release() noexcept;

private:
  std::atomic<std::size_t> references_{1};
};

/// T derives from counted, and may be incomplete until it is looked at.
template <class T> class shared {
public:
  shared() = default;
  shared(std::nullptr_t) noexcept {}
  /// Takes over a new object's one reference.
  explicit shared(T *made) noexcept : held_(made) {}
  shared(const shared &other) noexcept : held_(other.held_) {
    if (held_ != nullptr)
      held_->retain();
  }
  shared(shared &&other) noexcept
      : held_(std::exchange(other.held_, nullptr)) {}
  shared &operator=(shared other) noexcept {
    std::swap(held_, other.held_);
    return *this;
  }
  ~shared() {
    if (held_ != nullptr)
      held_->release();
  }

  explicit operator bool() const noexcept { return held_ != nullptr; }
  [[nodiscard]] T *get() const noexcept { return static_cast<T *>(held_); }
  T *operator->() const noexcept { return get(); }

private:
  counted *held_ = nullptr;
};

} // namespace fj::detail

#endif // FJ_DETAIL_SHARED_HPP
