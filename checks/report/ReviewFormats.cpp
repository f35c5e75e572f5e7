// What a code review shows: GitHub annotations, GitLab Code Quality, Markdown.

#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace forkjoin::report {

/// A workflow command's syntax, which GitHub reads back as the same text.
static std::string percentEscaped(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (const unsigned char Byte : Text) {
    if (Special.contains(Byte))
      Escaped += "%" + toHex(ArrayRef(Byte));
    else
      Escaped += Byte;
  }
  return Escaped;
}

void writeGitHub(const Report &Result, raw_ostream &Out) {
  for (const Entry &Item : Result.Entries) {
    if (!Item.isShown())
      continue;
    const Point &Where = Item.placeInReview();
    Out << "::" << Item.levelName()
        << " file=" << percentEscaped(asUnicode(Where.Path), "%\r\n:,");
    if (Where.Line != 0)
      Out << ",line=" << Where.Line << ",col=" << Result.characterColumn(Where);
    Out << ",title=" << Item.checkName()
        << "::" << percentEscaped(messageInReview(Item), "%\r\n") << '\n';
  }
}

void writeGitLab(const Report &Result, raw_ostream &Out) {
  json::Array Issues;
  for (const Entry &Item : Result.Entries) {
    if (!Item.isShown())
      continue;
    const Point &Where = Item.placeInReview();
    Issues.push_back(json::Object{
        {"check_name", Item.checkName()},
        {"description", messageInReview(Item)},
        {"fingerprint", Item.uniqueFingerprint()},
        {"severity", Item.Severity == Level::Error ? "critical" : "minor"},
        {"location",
         json::Object{
             {"path", asUnicode(Where.Path)},
             {"lines", json::Object{{"begin", std::max(Where.Line, 1U)}}}}}});
  }
  json::OStream(Out, /*IndentSize=*/2).value(std::move(Issues));
  Out << '\n';
}

/// A code span, the one place where links, mentions and emoji stay text.
static std::string codeSpan(StringRef Bytes) {
  const std::string Text = asOneLine(Bytes);
  std::string Fence = "`";
  while (StringRef(Text).contains(Fence))
    Fence += '`';
  const char *Padding = Fence.size() > 1 ? " " : "";
  return Fence + Padding + Text + Padding + Fence;
}

/// Messages quote what they take from the source.
static std::string markdownOf(StringRef Message) {
  std::string Text;
  while (!Message.empty()) {
    const size_t Close = Message.find('\'', 1);
    if (Message.front() == '\'' && Close != StringRef::npos && Close > 1 &&
        (Text.empty() || Text.back() == ' ')) {
      Text += codeSpan(Message.slice(1, Close));
      Message = Message.drop_front(Close + 1);
      continue;
    }
    const StringRef Word = Message.take_until(isSpace);
    const bool IsPlain = all_of(Word.rtrim(":."), [](char Byte) {
      return isAlnum(Byte) || StringRef(",;'()-/").contains(Byte);
    });
    Text += IsPlain ? Word.str() : codeSpan(Word);
    Message = Message.drop_front(Word.size()).ltrim();
    if (!Message.empty())
      Text += ' ';
  }
  return Text;
}

void writeMarkdown(const Report &Result, raw_ostream &Out) {
  // GitHub refuses a comment of more than 65,536 characters.
  constexpr size_t Room = 60000;
  Out << "## forkjoin-tidy\n\n" << Result.summary() << '\n';
  std::string List;
  size_t LeftOut = 0;
  for (const Entry &Item : Result.Entries) {
    if (!Item.isShown())
      continue;
    std::string Text = "\n- **" + Item.levelName().str() + "** " +
                       codeSpan(Item.placeInReview().name()) + ": " +
                       markdownOf(Item.Message) + " (" +
                       codeSpan(Item.checkName()) + ")";
    for (const Remark &Step : notesInReview(Item)) {
      Text += "\n  - ";
      if (!Step.Where.Path.empty())
        Text += codeSpan(Step.Where.name()) + ": ";
      Text += markdownOf(Step.Message);
    }
    if (LeftOut || List.size() + Text.size() > Room)
      ++LeftOut;
    else
      List += Text;
  }
  if (!List.empty())
    Out << List << '\n';
  if (LeftOut)
    Out << "\nThe text format lists " << LeftOut << " more.\n";
}

} // namespace forkjoin::report
