#include "report/Baseline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::report {

/// Users commit baselines. A change to what a fingerprint is made of needs a
/// new version, and code that still computes the old one.
constexpr int64_t BaselineVersion = 1;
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

/// Any one of a template's instantiations may stand for it.
static std::string withoutTemplateArguments(StringRef Name) {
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

/// The first name that a message quotes, which outlasts a change of wording.
static StringRef subjectOf(StringRef Message) {
  if (!Message.consume_front("'"))
    Message = Message.split(" '").second;
  return Message.split('\'').first;
}

void addFingerprints(Report &Result) {
  StringMap<unsigned> Copies;
  for (Entry &Item : Result.Entries) {
    const StringRef Text = Result.textOf(Item.Where);
    Item.Fingerprint = hashOf(join_items(
        '\n', Item.checkName(), withoutTemplateArguments(Item.Function),
        withoutTemplateArguments(subjectOf(Item.Message)),
        Item.isFailedFile() ? Item.Where.Path
                            : codeAt(Text.substr(Item.Where.Offset))));
    Item.Context = hashOf(codeBefore(Text.take_front(Item.Where.Offset)));
    Item.CopyNumber = ++Copies[Item.Fingerprint];
  }
}

Baseline baselineOf(const Report &Result) {
  Baseline Known;
  for (const Entry &Item : Result.Entries)
    if (!Item.isFailedFile())
      Known.push_back(
          {Item.Fingerprint, Item.Context, asUnicode(Item.Where.Path)});
  return Known;
}

void writeBaseline(const Report &Result, raw_ostream &Out) {
  json::Array Findings;
  for (const Entry &Item : Result.Entries)
    if (!Item.isFailedFile())
      Findings.push_back(json::Object{{"check", Item.checkName()},
                                      {"path", asUnicode(Item.Where.Path)},
                                      {"function", asUnicode(Item.Function)},
                                      {"message", asUnicode(Item.Message)},
                                      {"fingerprint", Item.Fingerprint},
                                      {"context", Item.Context}});
  json::OStream(Out, /*IndentSize=*/2)
      .value(json::Object{{"version", BaselineVersion},
                          {"findings", std::move(Findings)}});
  Out << '\n';
}

static bool fromJSON(const json::Value &Value, KnownEntry &Known,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("fingerprint", Known.Fingerprint) &&
         Fields.map("context", Known.Context) && Fields.map("path", Known.Path);
}

Expected<Baseline> parseBaseline(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return Document.takeError();
  json::Path::Root Where("baseline");
  json::ObjectMapper Fields(*Document, Where);
  int64_t Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return Where.getError();
  if (Version != BaselineVersion)
    return createStringError("its format is version " + Twine(Version) +
                             ", and this forkjoin-tidy reads version " +
                             Twine(BaselineVersion));
  Baseline Known;
  if (!Fields.map("findings", Known))
    return Where.getError();
  return Known;
}

void markKnown(Report &Result, const Baseline &Known,
               function_ref<bool(StringRef)> MayHaveMoved) {
  std::vector<bool> IsSpent(Known.size()), IsExcused(Result.Entries.size());
  // The closest matches go first, so that of two copies the new one is left.
  auto Match = [&](bool SamePath, bool SameContext) {
    auto KeyOf = [&](StringRef Fingerprint, StringRef Path, StringRef Context) {
      return join_items('\n', Fingerprint, SameContext ? Context : "",
                        SamePath ? Path : "");
    };
    StringMap<SmallVector<size_t, 1>> Unspent;
    for (const auto [Index, Old] : enumerate(Known))
      if (!IsSpent[Index] && (SamePath || MayHaveMoved(Old.Path)))
        Unspent[KeyOf(Old.Fingerprint, Old.Path, Old.Context)].push_back(Index);
    for (auto [Index, Item] : enumerate(Result.Entries)) {
      auto Found = Unspent.find(
          KeyOf(Item.Fingerprint, asUnicode(Item.Where.Path), Item.Context));
      if (IsExcused[Index] || Found == Unspent.end() || Found->second.empty())
        continue;
      IsSpent[Found->second.pop_back_val()] = true;
      IsExcused[Index] = Item.IsKnown = true;
      if (!Item.From)
        Item.Severity = Level::Warning;
    }
  };
  for (const bool SamePath : {true, false})
    for (const bool SameContext : {true, false})
      Match(SamePath, SameContext);
}

} // namespace forkjoin::report
