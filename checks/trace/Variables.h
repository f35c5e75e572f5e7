// The lives of local variables.

#ifndef FORKJOIN_TRACE_VARIABLES_H
#define FORKJOIN_TRACE_VARIABLES_H

#include "trace/Part.h"

namespace forkjoin {

class Variables : Part {
public:
  using Part::Part;

  TermRef addressOf(const Node &Local);
  /// Evaluates the node's own initialiser, unless it is given a \p Value.
  TermRef declare(const Node &Step, TermRef Value = nullptr);
  /// The address of a copy that nothing destroys.
  TermRef temporary(TermRef Value);
  TermRef evalScope(const Node &Step);

  size_t mark() const { return Alive.size(); }
  /// Destroys the variables declared since \p Mark, on this path.
  void endLives(size_t Mark, Place Where);
  /// They are out of scope on every path.
  void forget(size_t Mark) { Alive.resize(Mark); }

private:
  struct Variable {
    TermRef Address;
    const Node *Destructor;
  };
  std::vector<Variable> Alive;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_VARIABLES_H
