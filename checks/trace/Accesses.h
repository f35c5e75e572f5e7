// Reads and writes.

#ifndef FORKJOIN_TRACE_ACCESSES_H
#define FORKJOIN_TRACE_ACCESSES_H

#include "trace/Part.h"

namespace forkjoin {

class Accesses : Part {
public:
  using Part::Part;

  /// The value at \p Address, with no event.
  TermRef peek(TermRef Address);
  TermRef read(TermRef Address, Place Where, unsigned Flags = 0);
  TermRef load(TermRef Address, const Node &Step);
  /// Changes memory, with no event.
  void assign(TermRef Address, TermRef Value);
  Event &write(TermRef Address, TermRef Value, Place Where, unsigned Flags);
  void free(TermRef Pointer, Place Where);
  /// Unknown code may have changed or kept what lies at \p Address.
  void clobber(TermRef Address);
  void presumeRead(TermRef Address, Place Where);

  TermRef evalStore(const Node &Step);
  TermRef evalUpdate(const Node &Step);
  TermRef evalMutate(const Node &Step);

private:
  bool wasFoundUnset(TermRef Address);
  bool wasFoundIn(TermRef Map, TermRef Key);
  void spill(TermRef Address, const Node &Step, bool KeepsBits);
  TermRef withoutStaleValue(TermRef Address, TermRef Value);
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_ACCESSES_H
