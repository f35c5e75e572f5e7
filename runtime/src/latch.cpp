#include <fj/detail/latch.hpp>

#include "bell.hpp"
#include "sanitizer.hpp"

namespace fj::detail {

void latch::count_down() noexcept {
  bell &own = bell::of(this);
  show_release(&word_);
  if (word_.fetch_sub(one) == (one | ring_requested))
    own.ring();
}

bool latch::done() const noexcept {
  if (word_.load() >= one)
    return false;
  show_acquire(&word_);
  return true;
}

bool latch::request_ring() noexcept {
  word_.fetch_or(ring_requested);
  return !done();
}

void latch::block() noexcept {
  bell::of(this).wait([this] { return done() || !request_ring(); });
}

} // namespace fj::detail
