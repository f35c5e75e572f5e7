#include <fj/detail/shared.hpp>

#include "sanitizer.hpp"

namespace fj::detail {

counted::~counted() = default;

void counted::retain() noexcept { references_.fetch_add(1); }

void counted::release() noexcept {
  show_release(&references_);
  if (references_.fetch_sub(1) != 1)
    return;
  show_acquire(&references_);
  delete this;
}

} // namespace fj::detail
