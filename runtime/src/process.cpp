// How the copies of the library in one process find the first of them.
//
// Symbols cannot do it: a version script, -Bsymbolic or RTLD_LOCAL hides them.
// So each copy puts an ELF note in its module, which the loader always maps.
// No module with a note is ever unloaded, and new ones go last in the loader's
// list, so every copy finds the same first note, and needs no lock to agree.
#include "process.hpp"

#include "child_process.hpp"
#include "fatal.hpp"
#include "modules.hpp"
#include "scheduler.hpp"

#include <fj/detail/admission.hpp>

#include <cstring>

namespace fj::detail {

/// What one copy of the library shows the others. Every version of fj must keep
/// the first two fields.
struct library_copy {
  unsigned version;
  unsigned layout; ///< Differs between builds whose objects differ in size.
  process_state *state;
  thread_state &(*this_thread)() noexcept;
};

constinit std::atomic<process_state *> known_process{nullptr};

namespace {

constinit process_state own_process_state;
constinit thread_local thread_state own_thread_state;

} // namespace

extern "C" {
[[gnu::used,
  gnu::visibility(
      "hidden")]] extern constinit const library_copy fj_library_copy{
    .version = abi_version,
    .layout = sizeof(process_state) + sizeof(scheduler) + sizeof(worker),
    .state = &own_process_state,
    .this_thread = []() noexcept -> thread_state & {
      return own_thread_state;
    }};
}

// The note holds a distance, since a read-only section cannot be relocated.
asm(R"(
  .pushsection .note.fj, "a", %note
  .balign 4
  .long 3, 4, 1 /* The size of the name, that of the content, and the type. */
  .asciz "fj"
  .balign 4
  .long fj_library_copy - .
  .popsection
)");

namespace {

const library_copy *copy_in(const loaded_module &module) noexcept {
  const char *const content = module.find_note("fj");
  if (content == nullptr)
    return nullptr;
  std::int32_t distance = 0;
  std::memcpy(&distance, content, sizeof distance);
  return reinterpret_cast<const library_copy *>(content + distance);
}

} // namespace

process_state &find_process() noexcept {
  const library_copy &own = fj_library_copy;
  const loaded_module own_module = module_at(&own);
  if (copy_in(own_module) != &own)
    fatal("%s has lost its section .note.fj, by which copies of fj find each "
          "other",
          own_module.name());
  const loaded_module first_module = first_module_that(
      [](const loaded_module &each) { return copy_in(each) != nullptr; });
  const library_copy &first = *copy_in(first_module);
  if (first.version != own.version || first.layout != own.layout)
    fatal("%s and %s cannot share a runtime: they hold %s of fj",
          first_module.name(), own_module.name(),
          first.version != own.version ? "different versions"
                                       : "incompatible builds");
  first.state->this_thread.store(first.this_thread);
  known_process.store(first.state);
  return *first.state;
}

bool admit_module(unsigned version_of_headers, const void *address) noexcept {
  const loaded_module module = module_at(address);
  if (version_of_headers != abi_version)
    fatal("%s was compiled for ABI %u of fj, but the library in %s has ABI %u",
          module.name(), version_of_headers, module_at(&fj_library_copy).name(),
          abi_version);
  module.keep_loaded();
  if (!process().handles_forks.exchange(true))
    handle_forks();
  return true;
}

std::uint32_t process_epoch() noexcept { return process().forks + 1; }

} // namespace fj::detail
