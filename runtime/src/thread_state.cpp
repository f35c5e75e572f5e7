#include "thread_state.hpp"

#include "process.hpp"

namespace fj::detail {

void thread_state::set_deque(deque *own) noexcept {
  cached_.own_deque = own;
  update_caches();
}

void thread_state::set_number(std::uint32_t number) noexcept {
  cached_.number = number;
  update_caches();
}

void thread_state::fill(thread_cache &cache) noexcept {
  if (cache.epoch != 0)
    return;
  cache.next = cached_.next;
  cached_.next = &cache;
  update_caches();
}

void thread_state::update_caches() noexcept {
  for (thread_cache *each = cached_.next; each != nullptr; each = each->next)
    *each = {cached_.own_deque, cached_.number, process_epoch(), each->next};
}

deque *look_up_deque(thread_cache &cache) noexcept {
  this_thread().fill(cache);
  return cache.own_deque;
}

} // namespace fj::detail
