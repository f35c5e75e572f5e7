#include <fj/detail/deque.hpp>

#include "barrier.hpp"
#include "sanitizer.hpp"

#include <memory>
#include <new>
#include <vector>

namespace fj::detail {
namespace {

constexpr std::size_t first_capacity = 256;

// About as many fences as one barrier costs.
constexpr std::uint32_t pops_before_bias = 256;
constexpr std::uint32_t pushes_before_raising_limit = 256;

// How long a thief gives a busy owner to give up the bias by itself.
constexpr int spins_before_barrier = 16;

} // namespace

struct deque::ring {
  explicit ring(std::size_t capacity) : slots(capacity) {}

  std::atomic<job *> &operator[](std::uint64_t index) noexcept {
    return slots[index & (slots.size() - 1)];
  }

  std::vector<std::atomic<job *>> slots;
  std::unique_ptr<ring> outgrown; // A slow thief may still be reading it.
};

deque::deque(bool may_bias, std::uint64_t first_index)
    : bottom_(first_index), top_(first_index | shared), may_bias_(may_bias) {
  adopt(*new ring(first_capacity));
}

deque::~deque() { delete ring_.load(); }

void deque::adopt(ring &larger) noexcept {
  larger.outgrown.reset(ring_.load());
  slots_ = larger.slots.data();
  mask_ = larger.slots.size() - 1;
  show_release(&bottom_);
  ring_.store(&larger);
}

bool deque::finish_pop() noexcept {
  const std::uint64_t bottom = bottom_.load();
  bottom_.store(bottom); // The fence that begin_pop() left out.
  std::uint64_t top = top_.load();
  if ((top & revoking) != 0) {
    // Having fenced, the owner can spare the thief its barrier.
    top_.compare_exchange_strong(top, (top & index_bits) | shared);
    top = top_.load();
  }
  pops_since_steal_ = top == top_at_last_pop_ ? pops_since_steal_ + 1 : 0;
  top_at_last_pop_ = top;
  if (bottom > (top & index_bits))
    return true;

  // Thieves may be after the last job too.
  const bool won = bottom == (top & index_bits) &&
                   top_.compare_exchange_strong(top, top + 1);
  if (won)
    ++top_at_last_pop_;
  // Release: as in begin_pop().
  bottom_.store(bottom + 1, std::memory_order_release);
  return won;
}

bool deque::try_bias() noexcept {
  if (pops_since_steal_ < pops_before_bias || !may_bias_)
    return false;
  pops_since_steal_ = 0;
  // Both ends move a whole lap. Each job keeps its slot, and top_ never repeats
  // a value, so a thief that stalled before this cannot succeed after it.
  const std::uint64_t lap = mask_ + 1;
  std::uint64_t top = top_at_last_pop_;
  if (!top_.compare_exchange_strong(top, (top & index_bits) + lap))
    return false;
  bottom_.store(bottom_.load() + lap);
  return true;
}

bool deque::make_room() noexcept {
  const std::uint64_t bottom = bottom_.load();
  const std::uint64_t top = top_.load() & index_bits;
  if (bottom - top > mask_) {
    try {
      ring &larger = *new ring(2 * (mask_ + 1));
      // Relaxed: published by the store to ring_.
      for (std::uint64_t i = top; i != bottom; ++i)
        larger[i].store(slots_[i & mask_].load(), std::memory_order_relaxed);
      adopt(larger);
    } catch (const std::bad_alloc &) {
      return false;
    }
  }
  const std::uint32_t fenced = fenced_pushes_.load();
  if (may_bias_ && fenced >= pushes_before_raising_limit) {
    limit_.store(top + mask_);
  } else {
    // Relaxed: pairs with nothing; a lost reset costs only an early barrier.
    fenced_pushes_.store(fenced + 1, std::memory_order_relaxed);
    bottom_.store(bottom); // The fence that push() left out.
  }
  return true;
}

bool deque::lower_limit() noexcept {
  return limit_.load() != 0 && limit_.exchange(0) != 0;
}

void deque::fence_pushes() noexcept {
  if (!lower_limit())
    return;
  fenced_pushes_.store(0);
  process_barrier();
}

void deque::revoke_bias(std::uint64_t top) noexcept {
  if ((top & revoking) == 0 &&
      !top_.compare_exchange_strong(top, top | revoking))
    return;
  top |= revoking;
  for (int spin = 0; spin < spins_before_barrier; ++spin) {
    if (top_.load() != top)
      return;
    cpu_relax();
  }
  // Now each pop has either shown its store to bottom_, or will see the mode.
  process_barrier();
  top_.compare_exchange_strong(top, (top & index_bits) | shared);
}

job *deque::steal() noexcept {
  std::uint64_t top = top_.load();
  if ((top & shared) == 0 && (top & index_bits) < bottom_.load()) {
    revoke_bias(top);
    top = top_.load();
  }
  if ((top & shared) == 0 || (top & index_bits) >= bottom_.load())
    return nullptr;
  job *const oldest = (*ring_.load())[top].load();
  if (!top_.compare_exchange_strong(top, top + 1))
    return nullptr;
  show_acquire(&bottom_);
  return oldest;
}

std::size_t deque::size() const noexcept {
  const std::uint64_t bottom = bottom_.load();
  const std::uint64_t top = top_.load() & index_bits;
  return bottom > top ? bottom - top : 0;
}

} // namespace fj::detail
