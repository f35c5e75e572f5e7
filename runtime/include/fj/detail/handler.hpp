// The handler of unobserved exceptions, for futures that outlive their pool.
#ifndef FJ_DETAIL_HANDLER_HPP
#define FJ_DETAIL_HANDLER_HPP

#include <fj/detail/shared.hpp>

#include <exception>
#include <functional>

namespace fj::detail {

class scheduler;

using exception_handler = std::function<void(std::exception_ptr)>;
struct held_handler;
/// Null stands for the default handler, which prints to standard error.
using shared_handler = shared<held_handler>;

shared_handler share_handler(exception_handler handler);
const shared_handler &handler_of(const scheduler &owner) noexcept;

/// Passes anything but fj::cancelled to the handler.
void report_to(const shared_handler &handler,
               const std::exception_ptr &error) noexcept;

} // namespace fj::detail

#endif // FJ_DETAIL_HANDLER_HPP
