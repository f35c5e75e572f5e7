// What a check reports.

#ifndef FORKJOIN_RULES_FINDING_H
#define FORKJOIN_RULES_FINDING_H

#include "facts/Program.h"

namespace forkjoin {

struct Check;

struct Note {
  Place Where;
  std::string Message;
};

/// Replaces the text from Begin up to End.
struct Replacement {
  Place Begin, End;
  std::string Text;
};

struct Finding {
  const Check *From = nullptr;
  Place Where;
  /// Holds no line number or path, so it survives moved code.
  std::string Message;
  /// The qualified name of the function that Where is in.
  std::string Function;
  /// They lead from the fork to the cause.
  std::vector<Note> Notes;
  /// To be applied together or not at all.
  std::vector<Replacement> Fix;
};

} // namespace forkjoin

#endif // FORKJOIN_RULES_FINDING_H
