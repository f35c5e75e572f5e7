#include "tools/driver/UnmatchedRows.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

using namespace llvm;

namespace forkjoin::driver {

void warnOfUnmatchedRows(ArrayRef<Unit> Units) {
  std::map<std::tuple<StringRef, uint32_t, StringRef>, bool> Matched;
  for (const Unit &Next : Units) {
    // Any row may be for the file that was not read.
    if (!Next.Failure.empty())
      return;
    const std::vector<std::string> &Strings = Next.Facts.Strings;
    for (const RowUse &Row : Next.Facts.Rows)
      Matched[{Strings[Row.Library], Row.Index, Strings[Row.Name]}] |=
          Row.HasMatched;
  }
  for (const auto &[Row, HasMatched] : Matched)
    if (!HasMatched)
      errs() << "forkjoin-tidy: warning: in the model of "
             << report::asOneLine(std::get<0>(Row)) << ", the row for '"
             << report::asOneLine(std::get<2>(Row))
             << "' matches nothing in the project\n";
}

} // namespace forkjoin::driver
