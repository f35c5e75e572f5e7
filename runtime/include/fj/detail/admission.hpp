// Joins each executable or shared library that uses fj to the one runtime of
// its process, as it is loaded.
#ifndef FJ_DETAIL_ADMISSION_HPP
#define FJ_DETAIL_ADMISSION_HPP

#ifndef __cpp_exceptions
#error "fj requires exceptions; compile without -fno-exceptions"
#endif

namespace fj::detail {

/// Raise it whenever the layout or the protocol of anything changes that the
/// headers share with the library, or one copy of the library with another.
inline constexpr unsigned abi_version = 1;

/// Keeps the module that holds `address` loaded, since workers may be in its
/// code after a join has returned. Ends the program if the module cannot share
/// the runtime. Every version of fj must keep this signature.
bool admit_module(unsigned version_of_headers, const void *address) noexcept;

// Hidden, so that each module has its own, and initialises it.
[[gnu::visibility("hidden")]] inline const bool module_admitted =
    admit_module(abi_version, &module_admitted);

} // namespace fj::detail

#endif // FJ_DETAIL_ADMISSION_HPP
