// Quotes a price for each request: asks every supplier at once, on an executor,
// and hands the arithmetic to fork/join. Compare naive_service.cpp.
#include "backend.hpp"
#include "pricing.hpp"

#include <fj/async.hpp>

#include <chrono>
#include <exception>
#include <stop_token>
#include <utility>
#include <vector>

namespace {

using namespace example;

class service {
public:
  service(const backend &prices, std::chrono::milliseconds timeout)
      : prices_(prices), timeout_(timeout) {}

  fj::future<quote> answer(int request) {
    return fj::spawn(cpu_, make_quote(request));
  }

private:
  fj::task<quote> make_quote(int request) {
    std::vector<fj::future<price>> asked;
    for (int supplier = 0; supplier < suppliers; ++supplier)
      asked.push_back(ask(request * suppliers + supplier));
    const std::vector<price> prices = co_await fj::all(std::move(asked));
    co_return evaluate(prices);
  }

  // The timeout also cancels the fetch, which frees its thread.
  fj::future<price> ask(int key) {
    return io_
        .submit([this, key](const std::stop_token &stop) -> price {
          return prices_.fetch_price(key, 2 * timeout_, stop);
        })
        .recover([](const std::exception_ptr &) { return price(); })
        .with_timeout(timeout_, price());
  }

  const backend &prices_;
  const std::chrono::milliseconds timeout_;
  fj::executor io_{fj::cached_threads(requests * suppliers)};
  fj::pool cpu_; // Last, so that its tasks end while they still have io_.
};

} // namespace

int main(int argc, char **argv) {
  const std::chrono::milliseconds timeout = timeout_argument(argc, argv);
  const backend prices;
  service quotes(prices, timeout);
  std::vector<fj::future<quote>> answers;
  for (int request = 0; request < requests; ++request)
    answers.push_back(quotes.answer(request));
  print_summary(
      fj::all(std::move(answers)).get_for(timeout + std::chrono::minutes(1)));
}
