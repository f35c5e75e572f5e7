// A Chase-Lev deque that is biased towards its owner.
//
// While it is biased, no thief may steal, and the owner needs no fence. A thief
// first revokes the bias, and pays for that with a process-wide barrier. The
// owner takes it back once thieves have stayed away for a while.
// docs/fj-internals.md has the argument, and test/runtime/models a model.
#ifndef FJ_DETAIL_DEQUE_HPP
#define FJ_DETAIL_DEQUE_HPP

#include <fj/detail/job.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace fj::detail {

class alignas(cache_line) deque {
public:
  /// A deque that may not be biased fences every push and pop.
  explicit deque(bool may_bias, std::uint64_t first_index = 1);
  deque(const deque &) = delete;
  deque &operator=(const deque &) = delete;
  ~deque();

  // For the owner, whose own fields are read relaxed.

  /// The index of the next push; never 0.
  [[nodiscard]] std::uint64_t bottom() const noexcept {
    return bottom_.load(std::memory_order_relaxed);
  }

  /// What a pop would yield; stale if the deque is empty.
  [[nodiscard]] job *newest() const noexcept {
    return slots_[(bottom() - 1) & mask_].load(std::memory_order_relaxed);
  }

  /// Pushes at bottom(). False if the owner must now call make_room().
  [[nodiscard]] bool push(job &pushed, std::uint64_t index) noexcept {
    // Relaxed: published by the store to bottom_.
    slots_[index & mask_].store(&pushed, std::memory_order_relaxed);
    // Release: pairs with the load of bottom_ in steal().
    bottom_.store(index + 1, std::memory_order_release);
    // Relaxed: pairs with the process_barrier() in fence_pushes().
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return index < limit_.load(std::memory_order_relaxed);
  }

  /// Pops at bottom() - 1. False if finish_pop() must decide who has the job.
  [[nodiscard]] bool begin_pop(std::uint64_t index) noexcept {
    // Release: steal() may read this value instead of the one from push().
    bottom_.store(index, std::memory_order_release);
    // Relaxed: pairs with the process_barrier() in revoke_bias(). Either mode
    // bit makes top_ larger than any index.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return index >= top_.load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool finish_pop() noexcept;

  /// Takes the bias back if it is time to. The jobs vanish for a moment, so if
  /// this returns true the owner must act as if push() had returned false.
  [[nodiscard]] bool try_bias() noexcept;

  /// Fences, and makes room for the next push. False if memory has run out.
  [[nodiscard]] bool make_room() noexcept;

  // For any thread.

  /// The oldest job; null if there is none or another thread won it.
  [[nodiscard]] job *steal() noexcept;
  [[nodiscard]] std::size_t size() const noexcept;

  /// Makes the next push() return false. True if the last may have returned
  /// true.
  bool lower_limit() noexcept;

  /// lower_limit(), and makes earlier pushes visible. That may take a barrier,
  /// after which pushes fence for a while, so that barriers stay rare.
  void fence_pushes() noexcept;

private:
  struct ring;

  static constexpr std::uint64_t revoking = std::uint64_t{1} << 62;
  static constexpr std::uint64_t shared = std::uint64_t{1} << 63;
  static constexpr std::uint64_t index_bits = revoking - 1;

  void adopt(ring &larger) noexcept;
  void revoke_bias(std::uint64_t top) noexcept;

  std::atomic<std::uint64_t> bottom_;
  std::atomic<std::uint64_t> top_; // An index, and the mode.
  std::atomic<std::uint64_t> limit_{0};
  std::atomic<job *> *slots_ = nullptr; // The owner's copy of ring_.
  std::uint64_t mask_ = 0;
  std::atomic<ring *> ring_{nullptr};
  std::uint64_t top_at_last_pop_ = 0;
  std::uint32_t pops_since_steal_ = 0;
  std::atomic<std::uint32_t> fenced_pushes_{0};
  bool may_bias_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_DEQUE_HPP
