// A slow price server on the loopback interface, and its blocking client.
#ifndef FJ_EXAMPLE_BACKEND_HPP
#define FJ_EXAMPLE_BACKEND_HPP

#include <fj/annotations.h>
#include <fj/executor.hpp>

#include <chrono>
#include <cstdint>
#include <stop_token>

namespace example {

/// Owns a file descriptor.
class socket_handle {
public:
  /// Throws std::system_error if `descriptor` stands for a failure.
  explicit socket_handle(int descriptor);
  socket_handle(socket_handle &&other) noexcept;
  ~socket_handle();

  [[nodiscard]] int get() const noexcept { return descriptor_; }

private:
  int descriptor_;
};

/// Listens on a free port. It answers after 10 ms, except that it never answers
/// for one key in 32.
class FJ_THREAD_SAFE backend {
public:
  backend();
  ~backend();

  /// Throws std::system_error on a failure, which a silence as long as
  /// `patience` is, and fj::cancelled as soon as a stop is requested.
  FJ_BLOCKING std::uint64_t fetch_price(std::uint64_t key,
                                        std::chrono::milliseconds patience,
                                        const std::stop_token &stop = {}) const;

private:
  void accept_clients();

  socket_handle listener_;
  std::uint16_t port_ = 0; // In network order.
  fj::executor threads_;
  fj::future<void> accepting_;
};

} // namespace example

#endif // FJ_EXAMPLE_BACKEND_HPP
