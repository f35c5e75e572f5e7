// Misuses that do not compile, and the advice that the error gives.
// RUN: clang++ -std=c++20 -fsyntax-only %fj %s -Xclang -verify -Xclang -verify-ignore-unexpected

#include <fj/async.hpp>

fj::future<int> number();
fj::future<char> letter();
fj::task<long> coroutine();

void refused(fj::executor &io) {
  // expected-error@*:* 2 {{a future cannot hold a future or a task; use chain()}}
  number().map([](int) { return letter(); });
  io.submit(coroutine);

  // expected-warning@+1 {{ignoring return value}}
  number();
}

fj::task<> foreign_awaitable() {
  // expected-error@+1 {{no matching member function for call to 'await_transform'}}
  co_await std::suspend_always();
}
