// Executors, futures and lightweight tasks. Fork/join is in <fj/fj.hpp>.
#ifndef FJ_ASYNC_HPP
#define FJ_ASYNC_HPP

#include <fj/errors.hpp>
#include <fj/executor.hpp>
#include <fj/future.hpp>
#include <fj/promise.hpp>
#include <fj/scope.hpp>
#include <fj/task.hpp>

#endif // FJ_ASYNC_HPP
