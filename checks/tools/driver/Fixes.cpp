#include "tools/driver/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace forkjoin::driver {

using report::Change;

static bool touch(const Change &A, const Change &B) {
  return A.Begin.Offset <= B.End.Offset && B.Begin.Offset <= A.End.Offset;
}

static std::string applied(StringRef Text, ArrayRef<Change> Changes) {
  std::multimap<uint32_t, Change> InOrder;
  for (const Change &Next : Changes)
    InOrder.emplace(Next.Begin.Offset, Next);
  const StringRef LineEnd = Text.detectEOL();
  std::string Result;
  size_t Copied = 0;
  for (const auto &[Begin, Next] : InOrder) {
    Result += Text.slice(Copied, Begin);
    const bool HasOwnEnds = StringRef(Next.Text).contains('\r');
    Result += HasOwnEnds ? Next.Text : join(split(Next.Text, '\n'), LineEnd);
    Copied = Next.End.Offset;
  }
  return Result + Text.substr(Copied).str();
}

Error applyFixes(report::Report &Result, const Workspace &Names) {
  std::map<std::string, std::vector<Change>> ByFile;
  for (report::Entry &Item : Result.Entries) {
    if (Item.IsKnown || Item.Fix.empty())
      continue;
    Item.IsFixed = none_of(Item.Fix, [&](const Change &Part) {
      return any_of(ByFile[Part.Begin.Path],
                    [&](const Change &Taken) { return touch(Part, Taken); });
    });
    if (Item.IsFixed)
      for (const Change &Part : Item.Fix)
        ByFile[Part.Begin.Path].push_back(Part);
  }
  std::erase_if(ByFile, [](const auto &File) { return File.second.empty(); });
  for (const auto &[Path, Changes] : ByFile) {
    Expected<std::string> Text = readFile(Names.absolute(Path));
    if (!Text)
      return Text.takeError();
    if (*Text != Result.Sources[Path])
      return createStringError("fixed nothing, because '" + Path +
                               "' has changed since it was analysed");
  }
  for (const auto &[Path, Changes] : ByFile)
    if (Error Failure = replaceFile(Names.absolute(Path),
                                    applied(Result.Sources[Path], Changes)))
      return Failure;
  return Error::success();
}

} // namespace forkjoin::driver
