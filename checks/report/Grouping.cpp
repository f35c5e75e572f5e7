#include "report/Grouping.h"
#include "rules/Finding.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace forkjoin::report {

static void inheritTouched(const Entry &Member, Entry &Leader) {
  if (Leader.Touched || !Member.Touched)
    return;
  Leader.Touched = Member.Touched;
  if (Member.Touched->Where == Member.Where)
    Leader.Touched->Message = Member.AsNote;
}

static void group(std::vector<Entry> &Entries, bool AreKnown) {
  std::vector<llvm::ArrayRef<uint64_t>> Mistakes;
  for (const Entry &Item : Entries)
    Mistakes.push_back(Item.IsKnown == AreKnown ? llvm::ArrayRef(Item.Mistakes)
                                                : llvm::ArrayRef<uint64_t>());
  const std::vector<size_t> Leaders = leadersOf(Mistakes);
  for (const auto [Index, Item] : llvm::enumerate(Entries)) {
    Entry &Leader = Entries[Leaders[Index]];
    if (&Leader == &Item)
      continue;
    Leader.Severity = std::max(Leader.Severity, Item.Severity);
    addNoteFor(Item, Leader);
    inheritTouched(Item, Leader);
  }
  std::vector<Entry> Shown;
  for (const auto [Index, Item] : llvm::enumerate(Entries))
    if (Leaders[Index] == Index)
      Shown.push_back(std::move(Item));
  Entries = std::move(Shown);
}

void groupFindings(Report &Result) {
  for (const bool AreKnown : {false, true})
    group(Result.Entries, AreKnown);
}

void reportNewGaps(Report &Result) {
  constexpr size_t TasksNamed = 3;
  std::map<std::pair<Point, llvm::StringRef>, std::vector<const Entry *>> Alike;
  for (const Entry &Item : Result.Gaps)
    if (!Item.IsKnown)
      Alike[{Item.Where, Item.Subject}].push_back(&Item);
  for (const auto &Members : llvm::make_second_range(Alike)) {
    Entry &Leader = Result.Entries.emplace_back(*Members.front());
    for (const auto [Index, Member] : llvm::enumerate(Members)) {
      inheritTouched(*Member, Leader);
      if (Index > 0 && Index < TasksNamed)
        llvm::append_range(Leader.Notes, Member->Notes);
    }
    if (Members.size() > TasksNamed)
      Leader.Notes.push_back({{},
                              "the same goes for " +
                                  std::to_string(Members.size() - TasksNamed) +
                                  " more; --list-tasks names them"});
  }
}

} // namespace forkjoin::report
