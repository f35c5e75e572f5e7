#include "native_thread.hpp"

#include <system_error>

namespace fj::detail {

void native_thread::start(void *(*entry)(void *), void *argument,
                          const std::string &name, std::size_t number,
                          std::size_t stack_size) {
  constexpr std::size_t longest_name = 15; // The kernel's limit.
  const std::string suffix = '-' + std::to_string(number);
  const std::string label =
      name.substr(0, longest_name - suffix.size()) + suffix;

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int error =
      stack_size == 0 ? 0 : pthread_attr_setstacksize(&attributes, stack_size);
  pthread_t handle{};
  if (error == 0)
    error = pthread_create(&handle, &attributes, entry, argument);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            "fj: cannot create thread " + label);
  handle_ = handle;
  pthread_setname_np(handle, label.c_str());
}

void native_thread::join() noexcept {
  if (handle_)
    pthread_join(*handle_, nullptr);
  handle_.reset();
}

} // namespace fj::detail
