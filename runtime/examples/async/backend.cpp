#include "backend.hpp"

#include <arpa/inet.h>
#include <cerrno>
#include <netinet/in.h>
#include <sys/socket.h>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <utility>

namespace example {
namespace {

using namespace std::chrono_literals;

int checked(int result) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), "socket");
  return result;
}

sockaddr_in loopback(std::uint16_t port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = port;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

bool receive(const socket_handle &from, std::uint64_t &number) {
  return recv(from.get(), &number, sizeof number, MSG_WAITALL) == sizeof number;
}

bool transmit(const socket_handle &to, std::uint64_t number) {
  return send(to.get(), &number, sizeof number, MSG_NOSIGNAL) == sizeof number;
}

void answer(const socket_handle &client) {
  std::uint64_t key = 0;
  if (!receive(client, key))
    return;
  if (key % 32 == 0) {
    receive(client, key); // Returns when the client hangs up.
    return;
  }
  std::this_thread::sleep_for(10ms);
  transmit(client, 1000 + key * 37 % 101);
}

} // namespace

socket_handle::socket_handle(int descriptor)
    : descriptor_(checked(descriptor)) {}

socket_handle::socket_handle(socket_handle &&other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)) {}

socket_handle::~socket_handle() {
  if (descriptor_ >= 0)
    close(descriptor_);
}

backend::backend() : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in address = loopback(0);
  auto *const generic = reinterpret_cast<sockaddr *>(&address);
  socklen_t size = sizeof address;
  checked(bind(listener_.get(), generic, size));
  checked(listen(listener_.get(), SOMAXCONN));
  checked(getsockname(listener_.get(), generic, &size));
  port_ = address.sin_port;
  accepting_ = threads_.submit([this] { accept_clients(); });
}

backend::~backend() {
  shutdown(listener_.get(), SHUT_RDWR); // Fails the accept().
  accepting_.wait();
}

void backend::accept_clients() {
  for (int client = 0;
       (client = accept(listener_.get(), nullptr, nullptr)) >= 0;)
    threads_.submit([peer = socket_handle(client)] { answer(peer); }).detach();
}

std::uint64_t backend::fetch_price(std::uint64_t key,
                                   std::chrono::milliseconds patience,
                                   const std::stop_token &stop) const {
  const socket_handle server(socket(AF_INET, SOCK_STREAM, 0));
  const timeval limit{patience / 1s, patience % 1s / 1us};
  checked(
      setsockopt(server.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit));
  const sockaddr_in address = loopback(port_);
  checked(connect(server.get(), reinterpret_cast<const sockaddr *>(&address),
                  sizeof address));

  const std::stop_callback hang_up(stop,
                                   [&] { shutdown(server.get(), SHUT_RDWR); });
  std::uint64_t price = 0;
  if (transmit(server, key) && receive(server, price))
    return price;
  if (stop.stop_requested())
    throw fj::cancelled();
  throw std::system_error(std::make_error_code(std::errc::io_error),
                          "no answer");
}

} // namespace example
