// SARIF 2.1.0.

#include "report/Fingerprint.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace forkjoin::report {

constexpr StringLiteral RootId = "%SRCROOT%";
constexpr StringLiteral FollowedInPart = "forkjoin-followed-in-part";

static std::string percentEncoded(StringRef Path) {
  std::string Encoded;
  for (const unsigned char Byte : Path) {
    if (isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Encoded += Byte;
    else
      Encoded += "%" + toHex(ArrayRef(Byte));
  }
  return Encoded;
}

static Object artifact(StringRef Path) {
  if (sys::path::is_absolute(Path))
    return Object{{"uri", "file://" + percentEncoded(Path)}};
  return Object{{"uri", percentEncoded(Path)}, {"uriBaseId", RootId}};
}

/// In a message, braces mark placeholders and square brackets mark links.
static Object message(StringRef Text) {
  std::string Escaped;
  for (const char Byte : asUnicode(Text)) {
    if (Byte == '{' || Byte == '}')
      Escaped += Byte;
    else if (Byte == '[' || Byte == ']')
      Escaped += '\\';
    Escaped += Byte;
  }
  return Object{{"text", std::move(Escaped)}};
}

static Object region(const Report &Result, const Point &Start) {
  return Object{{"startLine", Start.Line},
                {"startColumn", Result.characterColumn(Start)}};
}

static Object location(const Report &Result, const Point &Where) {
  if (Where.Path.empty())
    return {};
  Object Physical{{"artifactLocation", artifact(Where.Path)}};
  if (Where.Line != 0)
    Physical["region"] = region(Result, Where);
  return Object{{"physicalLocation", std::move(Physical)}};
}

static Object location(const Report &Result, const Remark &Step) {
  Object Location = location(Result, Step.Where);
  Location["message"] = message(Step.Message);
  return Location;
}

static Object codeFlow(const Report &Result, const Entry &Item) {
  Array Steps;
  for (const Remark &Step : Item.Notes)
    Steps.push_back(Object{{"location", location(Result, Step)}});
  Steps.push_back(
      Object{{"location", location(Result, {Item.Where, Item.Message})}});
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
}

static Object fix(const Report &Result, const Entry &Item) {
  std::map<StringRef, Array> ByFile;
  for (const Change &Part : Item.Fix) {
    Object Deleted = region(Result, Part.Begin);
    Deleted["endLine"] = Part.End.Line;
    Deleted["endColumn"] = Result.characterColumn(Part.End);
    ByFile[Part.Begin.Path].push_back(
        Object{{"deletedRegion", std::move(Deleted)},
               {"insertedContent", Object{{"text", asUnicode(Part.Text)}}}});
  }
  Array Changes;
  for (auto &[Path, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"artifactChanges", std::move(Changes)}};
}

/// GitHub tracks an alert by this, and its upload action warns of any other
/// value: a polynomial hash of the 100 characters from the line's start, blanks
/// aside, and how many lines so far have had that hash.
static std::string lineHash(const Report &Result, const Point &Where) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  constexpr UTF16 EndOfFile = 0xFFFF;
  SmallVector<UTF16> Text, Kept;
  convertUTF8ToUTF16String(asUnicode(Result.textOf(Where)), Text);
  std::vector<size_t> Starts = {0};
  for (const auto [At, Next] : enumerate(Text)) {
    if (Next == ' ' || Next == '\t' ||
        (Next == '\n' && At > 0 && Text[At - 1] == '\r'))
      continue;
    Kept.push_back(Next == '\r' ? '\n' : Next);
    if (Kept.back() == '\n' && Starts.size() < Where.Line)
      Starts.push_back(Kept.size());
  }
  Kept.push_back(EndOfFile);
  Kept.append(Window, 0);
  std::vector<uint64_t> Hashes;
  for (const size_t Start : Starts) {
    uint64_t &Hash = Hashes.emplace_back(0);
    for (const UTF16 Next : ArrayRef(Kept).slice(Start, Window))
      Hash = Hash * Base + Next;
  }
  return utohexstr(Hashes.back(), /*LowerCase=*/true) + ":" +
         utostr(count(Hashes, Hashes.back()));
}

static Object result(const Report &Result, const Entry &Item,
                     std::string FirstFingerprint) {
  const Point &Where = Item.placeInReview();
  Object Location = location(Result, Where);
  if (!Item.Function.empty() && Where == Item.Where)
    Location["logicalLocations"] =
        Array{Object{{"fullyQualifiedName", asUnicode(Item.Function)},
                     {"kind", "function"}}};
  Object Found{{"ruleId", Item.checkName()},
               {"ruleIndex", Item.From - allChecks().data()},
               {"level", Item.levelName()},
               {"message", message(Item.Message)},
               {"locations", Array{std::move(Location)}},
               {"partialFingerprints",
                Object{{"forkjoin/v1", std::move(FirstFingerprint)},
                       {"forkjoin/v2", Item.uniqueFingerprint()},
                       {"primaryLocationLineHash", lineHash(Result, Where)}}}};
  if (const std::vector<Remark> Notes = notesInReview(Item); !Notes.empty()) {
    Array Related;
    for (const Remark &Step : Notes) {
      Object Numbered = location(Result, Step);
      Numbered["id"] = Related.size();
      Related.push_back(std::move(Numbered));
    }
    Found["relatedLocations"] = std::move(Related);
    Found["codeFlows"] = Array{codeFlow(Result, Item)};
  }
  if (!Item.Fix.empty())
    Found["fixes"] = Array{fix(Result, Item)};
  return Found;
}

static Object notification(const Report &Result, const Entry &Item) {
  return Object{{"descriptor", Object{{"id", Item.checkName()}}},
                {"level", Item.levelName()},
                {"message", message(messageInReview(Item))},
                {"locations", Array{location(Result, Item.placeInReview())}}};
}

/// The first location is the task's, and each other is where it was left.
static Object notification(const Report &Result, const Task &Site) {
  Array Locations;
  Locations.push_back(location(Result, Site.Where));
  for (const Remark &Stop : Site.Gaps)
    Locations.push_back(location(Result, Stop));
  return Object{{"descriptor", Object{{"id", FollowedInPart}}},
                {"level", "note"},
                {"message", message("a task of '" + Site.Construct +
                                    "' is followed only in part")},
                {"locations", std::move(Locations)}};
}

static Object descriptor(StringRef Id, StringRef Summary) {
  return Object{{"id", Id}, {"shortDescription", Object{{"text", Summary}}}};
}

/// A viewer has no manual beside the report, so a link between pages becomes
/// the way to get that page.
static std::string helpOf(const Check &Which) {
  const Regex ToCheck(R"(\[([^][]*)\]\(([a-z-]+)\.md[^)]*\))");
  const Regex ToManual(R"(\[([^][]*)\]\(\.\./([a-z-]+\.md)[^)]*\))");
  std::string Page = pageOf(Which).str();
  while (ToCheck.match(Page))
    Page = ToCheck.sub(R"(\1 (`forkjoin-tidy --explain=\2`))", Page);
  while (ToManual.match(Page))
    Page = ToManual.sub(R"(\1 (`\2` in forkjoin-tidy's manual))", Page);
  return Page;
}

static Object tool() {
  Array Rules;
  for (const Check &Which : allChecks()) {
    const bool IsError = Which.Severity == Level::Error;
    const std::string Help = helpOf(Which);
    Rules.push_back(
        Object{{"id", Which.Name},
               {"shortDescription", Object{{"text", Which.Summary}}},
               {"fullDescription", Object{{"text", Which.Summary}}},
               {"help", Object{{"text", Help}, {"markdown", Help}}},
               {"defaultConfiguration",
                Object{{"level", IsError ? "error" : "warning"}}}});
  }
  Array Kinds{
      descriptor(NotAnalysed, "Code that the checks could not read"),
      descriptor(FollowedInPart, "A task that was followed only in part")};
  return Object{{"driver", Object{{"name", "forkjoin-tidy"},
                                  {"version", FORKJOIN_VERSION},
                                  {"notifications", std::move(Kinds)},
                                  {"rules", std::move(Rules)}}}};
}

void writeSarif(const Report &Result, raw_ostream &Out) {
  Array Results, Notifications;
  bool IsComplete = true;
  StringMap<unsigned> Copies;
  for (const Entry &Item : Result.Entries) {
    // A viewer may hold results of the first version, and match them by this.
    std::string First = firstFingerprintOf(Result, Item);
    First += ":" + utostr(++Copies[First]);
    if (!Item.From) {
      Notifications.push_back(notification(Result, Item));
      IsComplete &= Item.IsKnown;
    } else if (Item.isShown()) {
      Results.push_back(result(Result, Item, std::move(First)));
    }
  }
  for (const Task &Site : Result.Tasks)
    if (!Site.Gaps.empty())
      Notifications.push_back(notification(Result, Site));
  Object Run{
      {"tool", tool()},
      {"columnKind", "unicodeCodePoints"},
      {"originalUriBaseIds",
       Object{
           {RootId, Object{{"description", message("The project's root.")}}}}},
      {"invocations",
       Array{Object{{"executionSuccessful", IsComplete},
                    {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", std::move(Results)},
      {"properties", Object{{"summary", Result.summary()}}}};
  json::OStream(Out, /*IndentSize=*/2)
      .value(Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0"
                                "/errata01/os/schemas/sarif-schema-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Array{std::move(Run)}}});
  Out << '\n';
}

} // namespace forkjoin::report
