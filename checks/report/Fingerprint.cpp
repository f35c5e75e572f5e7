#include "report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::report {

constexpr size_t CodeLength = 80;

static std::string hashOf(StringRef Text) {
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true, /*Width=*/16);
}

/// The rest of the statement or directive, without layout and comments.
static std::string codeAt(StringRef Text) {
  std::string Code;
  const bool IsDirective = Text.starts_with("#");
  while (!Text.empty() && Code.size() < CodeLength) {
    if (Text.consume_front("\\\n") || Text.consume_front("\\\r\n"))
      continue;
    if (Text.starts_with("//")) {
      Text = Text.substr(Text.find('\n'));
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
    } else if (StringRef(IsDirective ? "\n" : ";{}").contains(Text.front())) {
      break;
    } else {
      // Formatters split long strings, so the quotes are layout too.
      if (!isSpace(Text.front()) && Text.front() != '"')
        Code += Text.front();
      Text = Text.drop_front();
    }
  }
  return Code;
}

static std::string codeBefore(StringRef Text) {
  std::string Code;
  for (; !Text.empty() && Code.size() < CodeLength; Text = Text.drop_back())
    if (!isSpace(Text.back()))
      Code += Text.back();
  return Code;
}

std::string withoutTemplateArguments(StringRef Name) {
  std::string Plain;
  unsigned Depth = 0;
  for (const char Byte : Name) {
    Depth += Byte == '<';
    if (Depth == 0)
      Plain += Byte;
    else
      Depth -= Byte == '>';
  }
  return Plain;
}

/// The first name that a message quotes.
static StringRef subjectOf(StringRef Message) {
  if (!Message.consume_front("'"))
    Message = Message.split(" '").second;
  return Message.split('\'').first;
}

static std::string codeOf(const Report &Result, const Entry &Item) {
  return Item.isFailedFile()
             ? Item.Where.Path
             : codeAt(Result.textOf(Item.Where).substr(Item.Where.Offset));
}

/// Users commit baselines. A change to what a fingerprint is made of needs a
/// new version, and code that still computes the old one.
void addFingerprints(Report &Result) {
  StringMap<unsigned> Copies;
  for (Entry &Item : concat<Entry>(Result.Entries, Result.Gaps)) {
    // Which check reports a race depends on how well it is understood.
    const StringRef Kind = Item.Cause.Line ? "race" : Item.checkName();
    Item.Fingerprint = hashOf(join_items(
        '\n', Kind, withoutTemplateArguments(Item.Function), Item.Subject,
        codeOf(Result, Item), withoutTemplateArguments(Item.CauseFunction)));
    Item.Context = hashOf(
        codeBefore(Result.textOf(Item.Where).take_front(Item.Where.Offset)));
    Item.CopyNumber = ++Copies[Item.Fingerprint];
  }
}

static std::string firstFingerprintOf(const Report &Result, const Entry &Item,
                                      StringRef Check, StringRef Message) {
  return hashOf(join_items('\n', Check, withoutTemplateArguments(Item.Function),
                           withoutTemplateArguments(subjectOf(Message)),
                           codeOf(Result, Item)));
}

std::string firstFingerprintOf(const Report &Result, const Entry &Item) {
  return firstFingerprintOf(Result, Item, Item.checkName(), Item.Message);
}

/// One is the other, or a part of it.
static bool areRelated(StringRef Name, StringRef Other) {
  if (Name.size() < Other.size())
    std::swap(Name, Other);
  return Name.consume_front(Other) &&
         (Name.empty() || Name.starts_with(".") || Name.starts_with("["));
}

bool hasFirstFingerprint(const Report &Result, const Entry &Item,
                         StringRef Check, StringRef Message,
                         StringRef Fingerprint) {
  const StringRef Name = subjectOf(Message);
  const bool IsRace =
      Item.Cause.Line != 0 && (Check == "forkjoin-shared-accumulator" ||
                               Check == "forkjoin-overlapping-access");
  if (!IsRace && Check != Item.checkName())
    return false;
  const bool HadNoName = Message.starts_with("a shared object") ||
                         Message.contains("of the array");
  if (IsRace && !HadNoName && !areRelated(Name, Item.Subject) &&
      none_of(Item.Aliases,
              [&](StringRef Alias) { return areRelated(Name, Alias); }))
    return false;
  return Fingerprint == firstFingerprintOf(Result, Item, Check, Message);
}

} // namespace forkjoin::report
