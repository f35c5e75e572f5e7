// Everything that a fork/join program needs.
#ifndef FJ_FJ_HPP
#define FJ_FJ_HPP

#include <fj/accumulators.hpp>  // IWYU pragma: export
#include <fj/annotations.h>     // IWYU pragma: export
#include <fj/cancelled.hpp>     // IWYU pragma: export
#include <fj/fork.hpp>          // IWYU pragma: export
#include <fj/invoke_all.hpp>    // IWYU pragma: export
#include <fj/loops.hpp>         // IWYU pragma: export
#include <fj/managed_block.hpp> // IWYU pragma: export
#include <fj/pool.hpp>          // IWYU pragma: export
#include <fj/task_group.hpp>    // IWYU pragma: export

#endif // FJ_FJ_HPP
