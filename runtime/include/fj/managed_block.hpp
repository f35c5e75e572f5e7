#ifndef FJ_MANAGED_BLOCK_HPP
#define FJ_MANAGED_BLOCK_HPP

#include <fj/annotations.h>

#include <utility>

namespace fj {
namespace detail {

struct worker;

/// While it lives, a spare stands in for the calling worker.
class blocking_scope {
public:
  blocking_scope() noexcept;
  blocking_scope(const blocking_scope &) = delete;
  blocking_scope &operator=(const blocking_scope &) = delete;
  ~blocking_scope();

private:
  worker *blocked_ = nullptr; // Null outside a pool, and in a nested scope.
};

} // namespace detail

/// Calls `body`, which may block, and lends the pool a spare worker meanwhile.
/// At the pool's cap on spares, or outside a pool, it simply calls `body`.
template <class Body>
FJ_MANAGED_BLOCK decltype(auto) managed_block(Body &&body) {
  const detail::blocking_scope scope;
  return std::forward<Body>(body)();
}

} // namespace fj

#endif // FJ_MANAGED_BLOCK_HPP
