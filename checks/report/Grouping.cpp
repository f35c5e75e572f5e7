#include "report/Grouping.h"
#include "rules/Finding.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin::report {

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

} // namespace forkjoin::report
