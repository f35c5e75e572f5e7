// What one version of a program tells the next about its locks.

#ifndef FORKJOIN_DISCIPLINE_GUARDING_H
#define FORKJOIN_DISCIPLINE_GUARDING_H

#include <set>
#include <string>

namespace forkjoin {

/// That a function used some data only under a lock.
struct Guarding {
  std::string Function, Class, Path, Lock;
  auto operator<=>(const Guarding &) const = default;
};

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_GUARDING_H
