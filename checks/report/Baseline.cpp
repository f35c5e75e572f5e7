#include "report/Baseline.h"
#include "report/Fingerprint.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace forkjoin::report {

constexpr int64_t BaselineVersion = 2;

Baseline baselineOf(const Report &Result) {
  Baseline Known;
  for (const Entry &Item : concat<const Entry>(Result.Entries, Result.Gaps))
    if (!Item.isFailedFile())
      Known.push_back(
          {Item.Fingerprint, Item.Context, asUnicode(Item.Where.Path)});
  return Known;
}

void writeBaseline(const Report &Result, raw_ostream &Out) {
  json::Array Findings;
  for (const Entry &Item : concat<const Entry>(Result.Entries, Result.Gaps))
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
         Fields.map("context", Known.Context) &&
         Fields.map("path", Known.Path) &&
         Fields.mapOptional("check", Known.Check) &&
         Fields.mapOptional("function", Known.Function) &&
         Fields.mapOptional("message", Known.Message);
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
  if (Version < 1 || Version > BaselineVersion)
    return createStringError("its format is version " + Twine(Version) +
                             ", and this forkjoin-tidy reads up to version " +
                             Twine(BaselineVersion));
  Baseline Known;
  if (!Fields.map("findings", Known))
    return Where.getError();
  for (KnownEntry &Old : Known)
    Old.IsOfFirstVersion = Version == 1;
  return Known;
}

/// An entry of version 1 stood for every cause of a race at its place, and for
/// the other writes that were its notes.
static Baseline migrate(const Report &Result, const Baseline &Known) {
  StringMap<SmallVector<const Entry *, 1>> InFunction;
  for (const Entry &Item : Result.Entries)
    InFunction[withoutTemplateArguments(asUnicode(Item.Function))].push_back(
        &Item);
  Baseline Current;
  SmallPtrSet<const Entry *, 16> Taken;
  for (const KnownEntry &Old : Known) {
    if (!Old.IsOfFirstVersion) {
      Current.push_back(Old);
      continue;
    }
    auto Matches = InFunction.lookup(withoutTemplateArguments(Old.Function));
    erase_if(Matches, [&](const Entry *Item) {
      return !hasFirstFingerprint(Result, *Item, Old.Check, Old.Message,
                                  Old.Fingerprint);
    });
    if (Matches.empty())
      continue;
    const Entry &Best =
        **std::ranges::max_element(Matches, {}, [&](const Entry *Item) {
          return std::tuple(asUnicode(Item->Where.Path) == Old.Path,
                            Item->Context == Old.Context,
                            !Taken.contains(Item));
        });
    if (!Taken.insert(&Best).second)
      continue;
    Current.push_back({Best.Fingerprint, Old.Context, Old.Path});
    for (const Entry &Item : Result.Entries)
      if (((Item.Where == Best.Where && is_contained(Matches, &Item)) ||
           any_of(Item.Mistakes,
                  [&](uint64_t Key) {
                    return is_contained(Best.Mistakes, Key);
                  })) &&
          Taken.insert(&Item).second)
        Current.push_back(
            {Item.Fingerprint, Item.Context, asUnicode(Item.Where.Path)});
  }
  return Current;
}

void markKnown(Report &Result, const Baseline &Stored,
               function_ref<bool(StringRef)> MayHaveMoved) {
  const Baseline Known = migrate(Result, Stored);
  std::vector<bool> IsSpent(Known.size()),
      IsExcused(Result.Entries.size() + Result.Gaps.size());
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
    for (auto [Index, Item] :
         enumerate(concat<Entry>(Result.Entries, Result.Gaps))) {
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
