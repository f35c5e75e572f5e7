#ifndef FJ_SRC_FATAL_HPP
#define FJ_SRC_FATAL_HPP

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace fj::detail {

/// For a misuse that would otherwise hang or give a wrong result, where no
/// exception can be thrown.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] inline void
fatal(const char *format, ...) noexcept {
  std::va_list arguments;
  va_start(arguments, format);
  std::fputs("fj: ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  va_end(arguments);
  std::abort();
}

} // namespace fj::detail

#endif // FJ_SRC_FATAL_HPP
