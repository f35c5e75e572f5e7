#ifndef FJ_SRC_THREAD_COUNT_HPP
#define FJ_SRC_THREAD_COUNT_HPP

#include <cstddef>
#include <stdexcept>
#include <string>

namespace fj::detail {

inline void require_threads(const char *option, std::size_t value,
                            std::size_t least) {
  constexpr std::size_t most = 4096;
  if (value < least || value > most)
    throw std::invalid_argument(
        std::string("fj: ") + option + " must be from " +
        std::to_string(least) + " to " + std::to_string(most) + ", not " +
        std::to_string(static_cast<std::ptrdiff_t>(value)));
}

} // namespace fj::detail

#endif // FJ_SRC_THREAD_COUNT_HPP
