// What a host and its plugins agree on.
#ifndef FJ_TEST_EMBEDDING_PLUGIN_HPP
#define FJ_TEST_EMBEDDING_PLUGIN_HPP

#include <fj/fj.hpp>
#include <fj/future.hpp>

#include <functional>

/// Each runs the plugin's own copy of the inline code, and of the library.
struct plugin {
  /// Of 0 to 99, by a task of a static initialiser. First, for the bare host.
  long sum_at_load;
  long &(*local)(fj::per_worker<long> &sums);
  fj::pool &(*common_pool)();
  void (*for_each)(int count, const std::function<void(int)> &body);
  void (*run_in)(fj::task_group &group, std::function<void()> body);
  void (*block)(const std::function<void()> &body);
  fj::future<void> (*sleep_an_hour)();
};

#endif // FJ_TEST_EMBEDDING_PLUGIN_HPP
