#include "junction.hpp"

namespace fj::detail {

void junction::watch(std::unique_ptr<branch> place,
                     state_handle input) noexcept {
  retain();
  branch &added = *place.release();
  added.owner = this;
  added.input = std::move(input);
  bool too_late = false;
  {
    const std::scoped_lock lock(guard());
    branches_.push_back(added);
    too_late = inputs_cancelled();
  }
  if (too_late)
    added.input->cancel();
  added.input->listen(added);
}

void junction::on_ready(job &base) noexcept {
  const std::unique_ptr<branch> ended(&static_cast<branch &>(base));
  junction &self = *ended->owner;
  {
    const std::scoped_lock lock(self.guard());
    ended->unlink();
  }
  self.arrive(std::move(ended->input), ended->index);
  self.release();
}

void junction::stop(std::vector<state_ref> &inputs) noexcept {
  const std::scoped_lock lock(guard());
  if (!inputs_cancelled_.exchange(true))
    branches_.for_each(
        [&](branch &each) { inputs.push_back(each.input->share()); });
}

void junction::cancel_inputs() noexcept {
  std::vector<state_ref> inputs;
  junction::stop(inputs);
  // Newest first, so that no task starts in the place of an older one.
  for (; !inputs.empty(); inputs.pop_back())
    inputs.back()->cancel();
}

} // namespace fj::detail
