// Remembers what a loop has put into each element of an array, such as the
// arguments of its threads or a list of jobs.

#ifndef FORKJOIN_TRACE_FILLS_H
#define FORKJOIN_TRACE_FILLS_H

#include "trace/Part.h"

namespace forkjoin {

class Fills : Part {
public:
  using Part::Part;

  void noteStore(TermRef Address);
  /// Gives the arrays that \p Loop has filled since \p Mark their contents.
  void leave(const Scope &Loop, size_t Mark);

  size_t mark() const { return Stores.size(); }
  void forget(size_t Mark) { Stores.resize(Mark); }

private:
  struct Store {
    TermRef Element, Value;
    const Scope *In;
  };
  bool fills(const Store &Last, const Scope &Loop) const;

  std::vector<Store> Stores;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_FILLS_H
