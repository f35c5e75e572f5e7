#ifndef FJ_SRC_ASYNC_JUNCTION_HPP
#define FJ_SRC_ASYNC_JUNCTION_HPP

#include <fj/detail/async/list.hpp>
#include <fj/detail/async/state.hpp>

#include <atomic>
#include <cstddef>
#include <memory>

namespace fj::detail {

/// A state that watches any number of others. Cancelling it cancels them.
class junction : public state {
public:
  using state::state;

  /// The place of one input, allocated first so that watching cannot fail.
  struct branch : job, list_node {
    explicit branch(std::size_t position = 0) noexcept
        : job{&on_ready}, index(position) {}

    junction *owner = nullptr;
    state_handle input;
    std::size_t index;
  };

  /// Calls arrive() when the input is ready, which may be at once.
  void watch(std::unique_ptr<branch> place, state_handle input) noexcept;

  /// Cancels the inputs, present and future.
  void cancel_inputs() noexcept;

protected:
  /// May be called from many threads at once.
  virtual void arrive(state_handle input, std::size_t index) noexcept = 0;

  void stop(std::vector<state_ref> &inputs) noexcept override;

  /// Whether cancel() or cancel_inputs() has been called.
  [[nodiscard]] bool inputs_cancelled() const noexcept {
    return inputs_cancelled_.load();
  }

private:
  static void on_ready(job &base) noexcept;

  list<branch> branches_; // These two change under guard().
  std::atomic<bool> inputs_cancelled_{false};
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_JUNCTION_HPP
