#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace forkjoin::report {

std::string Point::name() const {
  return Line == 0 ? Path : Path + ":" + utostr(Line);
}

StringRef Report::textOf(const Point &Where) const {
  auto Found = Sources.find(Where.Path);
  return Found == Sources.end() ? StringRef() : StringRef(Found->second);
}

StringRef Report::lineBefore(const Point &Where) const {
  StringRef Before = textOf(Where).take_front(Where.Offset);
  Before.consume_front("\xEF\xBB\xBF");
  return Before.substr(Before.find_last_of("\r\n") + 1);
}

StringRef Report::lineAt(const Point &Where) const {
  const StringRef Text = textOf(Where);
  if (Where.Line == 0 || Where.Offset > Text.size())
    return {};
  return Text.slice(Where.Offset - lineBefore(Where).size(),
                    Text.find_first_of("\r\n", Where.Offset));
}

unsigned Report::characterColumn(const Point &Where) const {
  if (textOf(Where).empty())
    return Where.Column;
  return 1 + count_if(asUnicode(lineBefore(Where)),
                      [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

static std::string counted(size_t Count, StringRef One, StringRef Many) {
  return (Twine(Count) + " " + (Count == 1 ? One : Many)).str();
}

std::string Report::summary() const {
  size_t Errors = 0, Warnings = 0, Known = 0, Fixed = 0, Files = 0, Places = 0;
  for (const Entry &Item : Entries) {
    if (Item.isFailedFile())
      Files += Item.Files;
    else if (!Item.From)
      ++Places;
    else if (Item.IsKnown || Item.IsFixed)
      ++(Item.IsKnown ? Known : Fixed);
    else
      ++(Item.Severity == Level::Error ? Errors : Warnings);
  }
  const size_t Unresolved =
      count_if(Tasks, [](const Task &Site) { return !Site.Resolved; });
  std::string Text = counted(Errors, "error", "errors") + ", " +
                     counted(Warnings, "warning", "warnings");
  if (Known)
    Text += ", " + utostr(Known) + " already known";
  if (Fixed)
    Text += ", " + utostr(Fixed) + " fixed";
  Text += "; " + counted(FilesAnalysed, "file", "files") + " analysed, " +
          counted(Tasks.size(), "task", "tasks") + " recognised, " +
          counted(Unresolved, "body", "bodies") + " unresolved";
  if (const size_t Partial =
          count_if(Tasks, [](const Task &Site) { return !Site.Gaps.empty(); }))
    Text += "; " + counted(Partial, "task", "tasks") + " followed in part";
  if (Files)
    Text += "; " + counted(Files, "file", "files") + " not analysed";
  if (Places)
    Text += "; " + counted(Places, "place", "places") + " not analysed";
  return Text + ".";
}

std::vector<Remark> notesInReview(const Entry &Item) {
  std::vector<Remark> Notes = Item.Notes;
  if (Item.placeInReview() == Item.Where)
    return Notes;
  if (none_of(Notes, [&](const Remark &Step) {
        return Step.Where == Item.placeInReview();
      }))
    Notes.push_back(*Item.Touched);
  Notes.insert(Notes.begin(), {Item.Where, "the change leads to this line"});
  return Notes;
}

std::string messageInReview(const Entry &Item) {
  std::string Text = Item.Message;
  for (const Remark &Step : notesInReview(Item))
    Text += "\n" + (Step.Where.Path.empty() ? "" : Step.Where.name() + ": ") +
            Step.Message;
  return asUnicode(Text);
}

std::string asUnicode(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string asOneLine(StringRef Bytes) {
  std::string Line;
  for (const unsigned char Byte : asUnicode(Bytes)) {
    if (Byte == '\n')
      Line += "\\n";
    else if ((Byte < ' ' && Byte != '\t') || Byte == 0x7F)
      Line += "\\x" + toHex(ArrayRef(Byte));
    else
      Line += Byte;
  }
  return Line;
}

StringRef pageOf(const Check &Which) {
  const std::initializer_list<std::pair<StringRef, StringRef>> Pages = {
#include "CheckPages.inc"
  };
  for (const auto &[Name, Page] : Pages)
    if (Name == Which.Name)
      return Page;
  return Which.Summary;
}

} // namespace forkjoin::report
