// The result of a run, in the form that every output format starts from.

#ifndef FORKJOIN_REPORT_REPORT_H
#define FORKJOIN_REPORT_REPORT_H

#include "rules/Checks.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace forkjoin::report {

constexpr llvm::StringRef NotAnalysed = "forkjoin-not-analysed";

struct Point {
  /// Relative to the project's root, or absolute if it is no part of it.
  std::string Path;
  /// From 1; the column counts bytes. Line 0 stands for the whole file.
  uint32_t Line = 0, Column = 0;
  uint32_t Offset = 0;

  /// "path:line", or the path alone.
  std::string name() const;
  auto operator<=>(const Point &) const = default;
};

struct Remark {
  Point Where;
  std::string Message;
};

/// Replaces the text from Begin up to End.
struct Change {
  Point Begin, End;
  std::string Text;
};

/// A finding, or code that was not analysed.
struct Entry {
  /// Null for code that was not analysed.
  const Check *From = nullptr;
  Level Severity = Level::Error;
  Point Where;
  std::string Message;
  std::string Function;
  std::vector<Remark> Notes;
  std::vector<Change> Fix;

  // As in a Finding.
  std::string Subject;
  std::vector<std::string> Aliases;
  Point Cause;
  std::string CauseFunction;
  std::vector<uint64_t> Mistakes;
  std::string AsNote;

  /// Copies of one mistake share a fingerprint. The code before each, and
  /// failing that its number, tells them apart.
  std::string Fingerprint, Context;
  unsigned CopyNumber = 1;
  /// It is in the baseline, or was there before the change.
  bool IsKnown = false;
  bool IsFixed = false;
  /// For a failed file: how many it stands for.
  size_t Files = 1;
  /// Where, or else the first of the notes, on a line that the change touched.
  std::optional<Remark> Touched;

  llvm::StringRef checkName() const {
    return From ? llvm::StringRef(From->Name) : NotAnalysed;
  }
  llvm::StringRef levelName() const {
    return Severity == Level::Error ? "error" : "warning";
  }
  bool isFailedFile() const { return !From && Where.Line == 0; }
  /// What was not analysed is shown even when it is known.
  bool isShown() const { return !IsKnown || !From; }
  /// A review shows only the lines around a change.
  const Point &placeInReview() const {
    return Touched ? Touched->Where : Where;
  }
  std::string uniqueFingerprint() const {
    return Fingerprint + ":" + std::to_string(CopyNumber);
  }
};

struct Task {
  Point Where;
  std::string Construct, Library;
  bool Resolved = false;
  /// Where it was not followed, and why.
  std::vector<Remark> Gaps = {};
  /// Why the function is taken to start tasks, if nothing declares that.
  std::vector<Remark> Inference = {};
};

struct Report {
  /// Absolute.
  std::string Root;
  std::vector<Entry> Entries;
  std::vector<Task> Tasks;
  /// The gaps of those tasks again, so that a baseline can accept them.
  std::vector<Entry> Gaps;
  /// The answer to --why.
  std::vector<Remark> Explanations;
  size_t FilesAnalysed = 0;
  /// The text of the files that entries point into.
  llvm::StringMap<std::string> Sources;

  /// Empty if the file could not be read.
  llvm::StringRef textOf(const Point &Where) const;
  /// Without a line ending or a byte order mark.
  llvm::StringRef lineAt(const Point &Where) const;
  /// The part of that line that comes before \p Where.
  llvm::StringRef lineBefore(const Point &Where) const;
  /// The column in Unicode characters, which is how review tools count.
  unsigned characterColumn(const Point &Where) const;
  /// The closing count, as one sentence.
  std::string summary() const;
};

/// The notes to show at \p Item's placeInReview(). If that is away from its own
/// place, the first leads back there.
std::vector<Remark> notesInReview(const Entry &Item);
/// Its message, and a line for each of those notes.
std::string messageInReview(const Entry &Item);

/// Valid UTF-8, with U+FFFD for any byte that is not.
std::string asUnicode(llvm::StringRef Bytes);
/// The same, on one line, with control characters written as escapes.
std::string asOneLine(llvm::StringRef Bytes);

/// The manual's page for a check, in Markdown; its summary if it has none.
llvm::StringRef pageOf(const Check &Which);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_REPORT_H
