// Gives the answers of service.cpp, but does its I/O on the common pool. Only
// as many fetches as there are cores are ever in flight, and forkjoin-tidy
// reports it.
#include "backend.hpp"
#include "pricing.hpp"

#include <fj/fj.hpp>

#include <chrono>
#include <system_error>
#include <vector>

namespace {

using namespace example;

quote make_quote(const backend &server, int request,
                 std::chrono::milliseconds timeout) {
  std::vector<price> prices(suppliers);
  fj::parallel_for(0, suppliers, [&](int supplier) {
    try {
      prices[supplier] =
          server.fetch_price(request * suppliers + supplier, timeout);
    } catch (const std::system_error &) {
      prices[supplier] = price();
    }
  });
  return evaluate(prices);
}

} // namespace

int main(int argc, char **argv) {
  const std::chrono::milliseconds timeout = timeout_argument(argc, argv);
  const backend server;
  std::vector<quote> quotes(requests);
  fj::parallel_for(0, requests, [&](int request) {
    quotes[request] = make_quote(server, request, timeout);
  });
  print_summary(quotes);
}
