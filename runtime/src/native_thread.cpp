#include "native_thread.hpp"

#include <csignal>
#include <system_error>

namespace fj::detail {
namespace {

/// All but those that a thread brings on itself, and a profiler's.
sigset_t program_signals() noexcept {
  sigset_t signals;
  sigfillset(&signals);
  for (const int own : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGSEGV,
                        SIGSYS, SIGTRAP, SIGXFSZ, SIGPROF, SIGVTALRM})
    sigdelset(&signals, own);
  return signals;
}

// The mask is inherited, so there is no moment at which a signal can get in.
int create_without_signals(pthread_t &handle, const pthread_attr_t &attributes,
                           void *(*entry)(void *), void *argument) noexcept {
  const sigset_t blocked = program_signals();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  const int error = pthread_create(&handle, &attributes, entry, argument);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return error;
}

} // namespace

void unblock_program_signals() noexcept {
  const sigset_t blocked = program_signals();
  pthread_sigmask(SIG_UNBLOCK, &blocked, nullptr);
}

void native_thread::start(void *(*entry)(void *), void *argument,
                          const thread_traits &traits, std::size_t number) {
  constexpr std::size_t longest_name = 15; // The kernel's limit.
  const std::string suffix = '-' + std::to_string(number);
  const std::string label =
      traits.name.substr(0, longest_name - suffix.size()) + suffix;

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int error = traits.stack_size == 0
                  ? 0
                  : pthread_attr_setstacksize(&attributes, traits.stack_size);
  pthread_t handle{};
  if (error == 0)
    error = create_without_signals(handle, attributes, entry, argument);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            "fj: cannot create thread " + label);
  handle_ = handle;
  pthread_setname_np(handle, label.c_str());
  traits.cpus.apply_to(handle);
}

void native_thread::detach() noexcept {
  if (handle_)
    pthread_detach(*handle_);
  handle_.reset();
}

void native_thread::join() noexcept {
  if (handle_)
    pthread_join(*handle_, nullptr);
  handle_.reset();
}

} // namespace fj::detail
