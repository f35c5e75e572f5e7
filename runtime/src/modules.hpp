// The executable and the shared libraries of this process.
#ifndef FJ_SRC_MODULES_HPP
#define FJ_SRC_MODULES_HPP

#include <link.h>
#include <span>
#include <string_view>

namespace fj::detail {

class loaded_module {
public:
  loaded_module() = default;
  explicit loaded_module(const dl_phdr_info &info) noexcept
      : path_(info.dlpi_name), base_(info.dlpi_addr),
        segments_(info.dlpi_phdr, info.dlpi_phnum) {}

  /// For messages.
  [[nodiscard]] const char *name() const noexcept {
    return is_executable() ? "the program" : path_;
  }
  [[nodiscard]] bool holds(const void *address) const noexcept;

  /// The content of the first ELF note with that name; null if there is none.
  [[nodiscard]] const char *find_note(std::string_view owner) const noexcept;

  /// Makes dlclose() leave it in place. Ends the program if dlmopen() has put
  /// it where it cannot see the other modules.
  void keep_loaded() const noexcept;

private:
  [[nodiscard]] bool is_executable() const noexcept { return *path_ == '\0'; }

  const char *path_ = "";
  ElfW(Addr) base_ = 0;
  std::span<const ElfW(Phdr)> segments_;
};

/// In the order of loading. One must match, and must not be unloaded meanwhile.
template <class Test> loaded_module first_module_that(Test matches) noexcept {
  struct search {
    Test &matches;
    loaded_module found;
  } state{matches, {}};
  dl_iterate_phdr(
      [](dl_phdr_info *info, std::size_t, void *argument) -> int {
        search &self = *static_cast<search *>(argument);
        self.found = loaded_module(*info);
        return self.matches(self.found);
      },
      &state);
  return state.found;
}

inline loaded_module module_at(const void *address) noexcept {
  return first_module_that(
      [address](const loaded_module &each) { return each.holds(address); });
}

} // namespace fj::detail

#endif // FJ_SRC_MODULES_HPP
