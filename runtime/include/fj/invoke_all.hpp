#ifndef FJ_INVOKE_ALL_HPP
#define FJ_INVOKE_ALL_HPP

#include <fj/annotations.h>
#include <fj/detail/siblings.hpp>
#include <fj/detail/stack_job.hpp>
#include <fj/fork.hpp>

#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace fj {
namespace detail {

template <class Body> struct piece {
  using result_type = std::invoke_result_t<Body &>;

  void operator()() { result.emplace(std::in_place, body); }

  Body &body;
  std::optional<returned<result_type>> result{};
};

template <class First, class... Rest>
void run_pieces(siblings &fate, First &first, Rest &...rest) {
  if constexpr (sizeof...(Rest) == 0) {
    fate.run(first);
  } else {
    auto others = fj::fork([&] { detail::run_pieces(fate, rest...); });
    fate.run(first);
    others.join();
  }
}

template <class... Pieces> auto run_and_collect(Pieces &&...pieces) {
  siblings fate;
  detail::run_pieces(fate, pieces...);
  fate.conclude();
  if constexpr (!(std::is_void_v<typename Pieces::result_type> || ...))
    return std::tuple<typename Pieces::result_type...>(
        pieces.result.value().take()...);
}

} // namespace detail

/// Runs the first body in place and offers the rest to other workers. Returns
/// a tuple of the results, or nothing if any body returns void. The first
/// exception skips the bodies that have not started, and is thrown once the
/// others have finished.
template <class... Bodies>
  requires(sizeof...(Bodies) > 0)
FJ_INVOKE_ALL auto invoke_all(Bodies &&...bodies) {
  return detail::run_and_collect(detail::piece<Bodies>{bodies}...);
}

} // namespace fj

#endif // FJ_INVOKE_ALL_HPP
