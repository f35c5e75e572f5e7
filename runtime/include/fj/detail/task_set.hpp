// Where a task_group keeps its tasks, and how it waits for them.
//
// The thread that made the set puts small tasks in slots inside it. If that
// thread also pops them, it is the slots' only writer, and needs no fence and
// no read-modify-write. Other tasks go on the heap, and share one latch.
#ifndef FJ_DETAIL_TASK_SET_HPP
#define FJ_DETAIL_TASK_SET_HPP

#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/detail/scheduling.hpp>
#include <fj/detail/siblings.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace fj::detail {

class task_set {
public:
  /// The pool in which the set was made; null if there was none.
  [[nodiscard]] scheduler *home() const noexcept {
    return home_ != nullptr ? &scheduler_of(*home_) : nullptr;
  }

  template <class From> void fork(siblings &fate, From &&from) {
    using body = std::decay_t<From>;
    if constexpr (slot::fits<body>) {
      if (slot *const free = free_slot()) [[likely]]
        return fork_in<body>(*free, fate, std::forward<From>(from));
    }
    fork_on_heap<body>(fate, std::forward<From>(from));
  }

  /// Any thread may wait, and tasks may be added meanwhile.
  [[gnu::always_inline]] void join() noexcept {
    // Acquire: these pair with the stores in fork_in() and mark_joined().
    const std::uint64_t issued = issued_.load(std::memory_order_acquire);
    const std::uint64_t joined = joined_.load(std::memory_order_acquire);
    std::uint64_t next = issued;
    while (next > joined && run_if_newest(slot_at(next - 1)))
      --next;
    // Outside a pool, a profile must see every wait.
    if (next == joined && on_heap_.is_zero() && issued_.load() == issued &&
        own_cache.own_deque != nullptr) [[likely]]
      mark_joined(issued);
    else
      join_slowly();
  }

  /// Whether join() is sure to have nothing to do.
  [[nodiscard]] bool joined() const noexcept {
    // The latch first: a task on the heap may fill a slot before it ends.
    const std::uint64_t joined = joined_.load();
    return on_heap_.is_zero() && issued_.load() == joined &&
           own_cache.own_deque != nullptr;
  }

private:
  static constexpr std::uint64_t slot_count = 4;

  struct slot : job {
    static constexpr std::size_t room = 48;
    static constexpr std::size_t alignment = alignof(std::max_align_t);
    template <class Body>
    static constexpr bool fits =
        sizeof(Body) <= room && alignof(Body) <= alignment;

    // The captures die before the waiter may go on.
    template <class Body> static void run_and_destroy(slot &self) noexcept {
      self.fate->run(self.body<Body>());
      std::destroy_at(std::addressof(self.body<Body>()));
    }

    static void execute(job &base) noexcept {
      auto &self = static_cast<slot &>(base);
      self.consume(self);
      self.pending.count_down();
    }

    template <class Body> Body &body() noexcept {
      return *std::launder(reinterpret_cast<Body *>(storage));
    }

    void (*consume)(slot &) noexcept;
    siblings *fate;
    latch pending{0};
    alignas(alignment) std::byte storage[room];
  };

  template <class Body> struct heap_task : job {
    template <class From>
    heap_task(siblings &shared_fate, latch &counter, From &&from)
        : job{&execute}, fate(shared_fate), pending(counter),
          body(std::forward<From>(from)) {}

    static void execute(job &base) noexcept {
      auto &self = static_cast<heap_task &>(base);
      self.fate.run(self.body);
      self.retire();
    }

    void retire() noexcept {
      latch &counter = pending;
      delete this;
      counter.count_down();
    }

    siblings &fate;
    latch &pending;
    Body body;
  };

  slot &slot_at(std::uint64_t index) noexcept {
    return slots_[index % slot_count];
  }

  slot *free_slot() noexcept {
    // Relaxed: pairs with nothing. Only the maker changes issued_, and a stale
    // epoch_ sends the task to the heap.
    if (maker_ != &own_cache ||
        epoch_.load(std::memory_order_relaxed) != own_cache.epoch)
      return nullptr;
    slot &oldest = slot_at(issued_.load(std::memory_order_relaxed));
    return oldest.pending.is_zero() ? &oldest : nullptr;
  }

  template <class Body, class From>
  void fork_in(slot &free, siblings &fate, From &&from) {
    ::new (static_cast<void *>(free.storage)) Body(std::forward<From>(from));
    free.run = &slot::execute;
    free.consume = &slot::run_and_destroy<Body>;
    free.fate = &fate;
    free.pending.restart();
    // Release: pairs with a waiter's load, which must then see the latch.
    issued_.store(issued_.load() + 1, std::memory_order_release);
    try {
      fork_job(free, free.pending, home_);
    } catch (...) {
      std::destroy_at(std::addressof(free.body<Body>()));
      free.pending.count_down();
      throw;
    }
  }

  template <class Body, class From>
  [[gnu::noinline]] void fork_on_heap(siblings &fate, From &&from) {
    require_own_tasks();
    auto *const added =
        new heap_task<Body>(fate, on_heap_, std::forward<From>(from));
    on_heap_.add();
    try {
      fork_job(*added, on_heap_, home_);
    } catch (...) {
      added->retire();
      throw;
    }
  }

  // In an empty deque newest() is stale, but then the pop fails.
  [[gnu::always_inline]] bool run_if_newest(slot &wanted) noexcept {
    deque *const own = own_cache.own_deque;
    if (own == nullptr || own->newest() != &wanted) [[unlikely]]
      return false;
    const bool unfenced = own->begin_pop(own->bottom() - 1);
    if (!unfenced && !finish_pop(*own)) [[unlikely]]
      return false;
    wanted.consume(wanted);
    // A pop without a fence shows that the process has a barrier.
    if (unfenced && maker_ == &own_cache) [[likely]]
      wanted.pending.finish_unfenced(watchers_);
    else
      wanted.pending.count_down();
    return true;
  }

  // A task that fills a slot does so before it ends. So if a pass has seen
  // every latch at zero, that of the heap last, and no slot was filled
  // meanwhile, no task is left.
  [[gnu::noinline]] void join_slowly() noexcept {
    require_own_tasks();
    std::uint64_t issued = 0;
    do {
      issued = issued_.load();
      if (issued != 0 && maker_ != &own_cache)
        watchers_.announce();
      for (slot &each : std::span(slots_).first(std::min(issued, slot_count)))
        wait(each.pending);
      wait(on_heap_);
    } while (issued_.load() != issued);
    mark_joined(issued);
  }

  void mark_joined(std::uint64_t issued) noexcept {
    // Release: pairs with the load by another waiter, which skips those slots.
    joined_.store(issued, std::memory_order_release);
  }

  /// A child process may take over a set, unless its parent's tasks are in it.
  void require_own_tasks() noexcept {
    const std::uint32_t now = process_epoch();
    if (epoch_.load() == now) [[likely]]
      return;
    const bool idle =
        on_heap_.is_zero() &&
        std::ranges::all_of(slots_, &latch::is_zero, &slot::pending);
    // Another thread of the child may have taken it over meanwhile.
    if (epoch_.exchange(now) != now && !idle)
      stop_at_inherited_task();
  }

  deque *const home_ = current_deque(); // First, since it fills the cache.
  const thread_cache *const maker_ = &own_cache;
  std::atomic<std::uint64_t> issued_{0}; // Slots are filled in turn.
  std::atomic<std::uint64_t> joined_{0}; // This many are known to have ended.
  latch on_heap_{0};
  std::atomic<std::uint32_t> epoch_{own_cache.epoch};
  latch_watchers watchers_; // Whether another thread has waited for a slot.
  std::array<slot, slot_count> slots_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_TASK_SET_HPP
