// Text in clang-tidy's shape, which editors and problem matchers read.

#include "report/Formats.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace forkjoin::report {
namespace {

class Printer {
public:
  Printer(const Report &Result, StringRef From, raw_ostream &Out)
      : Result(Result), From(From), Out(Out) {}

  void print(const Entry &Item) {
    const bool IsError = Item.Severity == Level::Error;
    printHeading(Item.Where, Item.levelName(),
                 IsError ? raw_ostream::RED : raw_ostream::MAGENTA,
                 Item.Message + " [" + Item.checkName().str() + "]");
    printSource(Item.Where);
    for (const Remark &Step : Item.Notes) {
      printNote(Step.Where, Step.Message);
      printSource(Step.Where);
    }
    if (!Item.Fix.empty())
      printNote(Item.Fix.front().Begin,
                Item.IsFixed ? "fixed" : "--fix can correct this");
  }

  std::string nameOf(const Point &Where) const {
    if (Where.Path.empty())
      return "forkjoin-tidy";
    SmallString<128> Path;
    if (!sys::path::is_absolute(Where.Path))
      Path = Result.Root;
    sys::path::append(Path, Where.Path);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    StringRef Short = Path;
    Short.consume_front((From + "/").str());
    // A CI system takes a line that starts with "::" for a command.
    std::string Name =
        (Short.ltrim().starts_with(":") ? "./" : "") + asOneLine(Short);
    if (Where.Line != 0)
      Name += (":" + Twine(Where.Line) + ":" + Twine(Where.Column)).str();
    return Name;
  }

private:
  void printNote(const Point &Where, StringRef Message) {
    printHeading(Where, "note", raw_ostream::CYAN, Message);
  }

  void printHeading(const Point &Where, StringRef Label,
                    raw_ostream::Colors Colour, StringRef Message) {
    Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << nameOf(Where) << ": ";
    Out.changeColor(Colour, /*Bold=*/true) << Label << ": ";
    Out.resetColor() << asOneLine(Message) << '\n';
  }

  void printSource(const Point &Where) {
    constexpr size_t LongestLine = 1000;
    const StringRef Line = Result.lineAt(Where);
    if (Line.empty() || Line.size() > LongestLine)
      return;
    Out << format_decimal(Where.Line, 5) << " | " << asOneLine(Line) << '\n';
    Out << "      | ";
    const std::string Before = asOneLine(Result.lineBefore(Where));
    SmallVector<StringRef> Runs;
    StringRef(Before).split(Runs, '\t');
    for (const StringRef &Run : Runs) {
      Out.indent(std::max(0, sys::unicode::columnWidthUTF8(Run)));
      if (&Run != &Runs.back())
        Out << '\t';
    }
    Out.changeColor(raw_ostream::GREEN, /*Bold=*/true) << '^';
    Out.resetColor() << '\n';
  }

  const Report &Result;
  StringRef From;
  raw_ostream &Out;
};

} // namespace

void writeEntry(const Report &Result, const Entry &Item, StringRef From,
                raw_ostream &Out) {
  Printer(Result, From, Out).print(Item);
}

void writeText(const Report &Result, StringRef From, raw_ostream &Out) {
  for (const Entry &Item : Result.Entries)
    if (Item.isShown())
      writeEntry(Result, Item, From, Out);
  Out << Result.summary() << '\n';
}

void writeTasks(const Report &Result, StringRef From, raw_ostream &Out) {
  const Printer Names(Result, From, Out);
  for (const Task &Site : Result.Tasks) {
    Out << Names.nameOf(Site.Where) << ": task: " << asOneLine(Site.Construct);
    if (!Site.Library.empty())
      Out << " (" << asOneLine(Site.Library) << ")";
    Out << (Site.Resolved ? "\n" : ", body unresolved\n");
    for (const Remark &Step : Site.Inference)
      Out << Names.nameOf(Step.Where)
          << ": note: inferred: " << asOneLine(Step.Message) << '\n';
    for (const Remark &Stop : Site.Gaps)
      Out << Names.nameOf(Stop.Where)
          << ": note: followed in part: " << Stop.Message << '\n';
  }
}

void writeExplanations(const Report &Result, StringRef From, raw_ostream &Out) {
  const Printer Names(Result, From, Out);
  for (const Remark &Line : Result.Explanations)
    Out << Names.nameOf(Line.Where) << ": why: " << asOneLine(Line.Message)
        << '\n';
}

} // namespace forkjoin::report
