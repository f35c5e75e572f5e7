#include "tools/driver/Failures.h"
#include "tools/driver/Console.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace forkjoin::driver {

static std::string causeOf(const report::Entry &Failed) {
  return Failed.Message + "\n" +
         (Failed.Notes.empty() ? "" : Failed.Notes.front().Message);
}

void foldFailures(report::Report &Result) {
  std::map<std::string, std::vector<std::string>> PathsByCause;
  erase_if(Result.Entries, [&](const report::Entry &Item) {
    if (!Item.isFailedFile())
      return false;
    std::vector<std::string> &Paths = PathsByCause[causeOf(Item)];
    Paths.push_back(Item.Where.Path);
    return Paths.size() > 1;
  });
  for (report::Entry &Item : Result.Entries) {
    if (!Item.isFailedFile())
      continue;
    const auto Others = ArrayRef(PathsByCause[causeOf(Item)]).drop_front();
    if (Others.empty())
      continue;
    Item.Files += Others.size();
    Item.Notes.resize(std::min<size_t>(Item.Notes.size(), 1));
    Item.Notes.push_back({{},
                          "the same goes for " + std::to_string(Others.size()) +
                              " more: " + listOf(Others)});
  }
}

} // namespace forkjoin::driver
