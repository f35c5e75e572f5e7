#ifndef FJ_TEST_ASYNC_SUPPORT_HPP
#define FJ_TEST_ASYNC_SUPPORT_HPP

#include "../runtime/support.hpp"

#include <fj/async.hpp>
#include <fj/manual_clock.hpp>

#include <exception>
#include <mutex>
#include <vector>

namespace support {

/// Enough links to overflow any stack that grows with each.
inline constexpr int long_chain = 100'000;

/// The id of a fault, or -1 for any other exception.
inline long id_of(const std::exception_ptr &error) {
  try {
    std::rethrow_exception(error);
  } catch (const fault &thrown) {
    return thrown.id;
  } catch (...) {
    return -1;
  }
}

template <class T> long fault_in(fj::future<T> future) {
  return fault_of([&] { future.get(); });
}

inline std::exception_ptr make_fault(long id) {
  return std::make_exception_ptr(fault{id});
}

using ids = std::vector<long>;

/// Keeps the ids of the exceptions that reach its handler.
class unobserved_log {
public:
  auto handler() {
    return [this](const std::exception_ptr &error) {
      const std::scoped_lock lock(mutex_);
      seen_.push_back(id_of(error));
    };
  }

  ids seen() {
    const std::scoped_lock lock(mutex_);
    return seen_;
  }

private:
  std::mutex mutex_;
  ids seen_;
};

} // namespace support

#endif // FJ_TEST_ASYNC_SUPPORT_HPP
