#include "modules.hpp"

#include "fatal.hpp"

#include <algorithm>
#include <cstdint>
#include <dlfcn.h>

namespace fj::detail {

bool loaded_module::holds(const void *address) const noexcept {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(address) - base_;
  return std::ranges::any_of(segments_, [offset](const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD &&
           offset - segment.p_vaddr < segment.p_memsz;
  });
}

const char *loaded_module::find_note(std::string_view owner) const noexcept {
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type != PT_NOTE)
      continue;
    const std::size_t alignment = segment.p_align == 8 ? 8 : 4;
    const auto padded = [alignment](std::size_t size) {
      return (size + alignment - 1) & ~(alignment - 1);
    };
    const auto *const notes =
        reinterpret_cast<const char *>(base_ + segment.p_vaddr);
    for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      const auto &header = *reinterpret_cast<const ElfW(Nhdr) *>(notes + at);
      const std::size_t name = at + sizeof header;
      const std::size_t content = padded(name + header.n_namesz);
      at = padded(content + header.n_descsz);
      if (at <= segment.p_memsz && header.n_namesz == owner.size() + 1 &&
          std::string_view(notes + name, owner.size()) == owner)
        return notes + content;
    }
  }
  return nullptr;
}

void loaded_module::keep_loaded() const noexcept {
  if (is_executable())
    return;
  // Looked up, since to name dlopen draws a warning from every static link.
  const auto open =
      reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_DEFAULT, "dlopen"));
  void *const handle =
      open != nullptr ? open(path_, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)
                      : nullptr;
  Lmid_t name_space = LM_ID_BASE;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LMID, &name_space) != 0 ||
      name_space != LM_ID_BASE)
    fatal("%s cannot share the process's runtime: load it with dlopen, not "
          "dlmopen",
          path_);
}

} // namespace fj::detail
