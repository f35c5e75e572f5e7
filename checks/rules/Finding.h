// What a check reports.

#ifndef FORKJOIN_RULES_FINDING_H
#define FORKJOIN_RULES_FINDING_H

#include "facts/Program.h"
#include "rules/Checks.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

struct Note {
  Place Where;
  std::string Message;
};

/// Replaces the text from Begin up to End.
struct Replacement {
  Place Begin, End;
  std::string Text;
};

/// Its identity is its place, its subject and its cause.
struct Finding {
  const Check *From = nullptr;
  Level Severity = Level::Warning;
  Place Where;
  /// Holds no line number or path, so it survives moved code.
  std::string Message;
  /// The qualified name of the function that Where is in.
  std::string Function;
  /// They lead from the fork to the cause.
  std::vector<Note> Notes;
  /// To be applied together or not at all.
  std::vector<Replacement> Fix;

  /// The object that it is about, if one place may have findings for several.
  std::string Subject;
  /// What callers name that object.
  std::vector<std::string> Aliases;
  /// The construct that makes it concurrent, and the function around that.
  Place Cause;
  std::string CauseFunction;
  /// Findings that share one of these are one mistake, and are shown as one.
  llvm::SmallVector<uint64_t, 3> Mistakes;
  /// Its note in the finding that is shown for it.
  std::string AsNote;
};

/// Given the Mistakes of some findings, says for each which of them is shown
/// in its place: the first that it has to do with.
std::vector<size_t>
leadersOf(llvm::ArrayRef<llvm::ArrayRef<uint64_t>> MistakesOfEach);

/// Points from \p Leader at \p Member, or at its cause if they share a place.
template <class T> void addNoteFor(const T &Member, T &Leader) {
  constexpr size_t ManyNotes = 24;
  const bool SharesPlace = Member.Where == Leader.Where;
  const auto &Where = SharesPlace ? Member.Cause : Member.Where;
  if (Where != decltype(Member.Where)() && Leader.Notes.size() < ManyNotes &&
      llvm::none_of(Leader.Notes, [&](const auto &Earlier) {
        return Earlier.Where == Where;
      }))
    Leader.Notes.push_back({Where, SharesPlace
                                       ? "it also runs concurrently from here"
                                       : Member.AsNote});
}

} // namespace forkjoin

#endif // FORKJOIN_RULES_FINDING_H
