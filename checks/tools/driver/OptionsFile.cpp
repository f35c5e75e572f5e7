#include "tools/driver/OptionsFile.h"
#include "tools/driver/Console.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace forkjoin::driver {

static std::optional<StringRef> intendedKey(StringRef Key) {
  for (const StringRef Known :
       {"Checks", "CheckOptions", "WarningsAsErrors", "InheritParentConfig",
        "ExtraArgs", "ExtraArgsBefore", "HeaderFilterRegex",
        "ExcludeHeaderFilterRegex", "SystemHeaders"})
    if (Key != Known && Key.edit_distance_insensitive(Known) <= 2)
      return Known;
  return std::nullopt;
}

/// Turns the top-level entry whose key is at \p Start into spaces.
static bool blankEntry(std::string &Text, const char *Start) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Text, Sources);
  auto *Entries =
      dyn_cast_or_null<yaml::MappingNode>(Documents.begin()->getRoot());
  if (!Entries)
    return false;
  std::vector<const char *> Starts;
  for (yaml::KeyValueNode &Entry : *Entries)
    if (const yaml::Node *Key = Entry.getKey())
      Starts.push_back(Key->getSourceRange().Start.getPointer());
  const auto Own = find(Starts, Start);
  if (Own == Starts.end())
    return false;
  const bool IsFlow = StringRef(Text)
                          .take_front(Starts.front() - Text.data())
                          .rtrim()
                          .ends_with("{");
  const size_t End = Own + 1 != Starts.end() ? Own[1] - Text.data()
                     : IsFlow                ? Text.rfind('}')
                                             : Text.size();
  std::replace_if(
      Text.begin() + (Start - Text.data()), Text.begin() + End,
      [](char Byte) { return Byte != '\n'; }, ' ');
  return true;
}

Expected<clang::tidy::ClangTidyOptions> parseOptionsFile(StringRef Path,
                                                         std::string Text) {
  while (true) {
    std::optional<SMDiagnostic> First;
    auto Parsed = clang::tidy::parseConfigurationWithDiags(
        {Text, Path}, [&](const SMDiagnostic &Said) {
          if (!First)
            First = Said;
        });
    if (Parsed)
      return std::move(*Parsed);
    if (!First)
      return createFileError(Path, Parsed.getError());
    const std::string Cause =
        (Path + ":" + Twine(First->getLineNo()) + ": " + First->getMessage())
            .str();
    StringRef Key = First->getMessage();
    if (!Key.consume_front("unknown key '"))
      return createStringError(Cause);
    if (const auto Intended = intendedKey(Key.drop_back()))
      return createStringError(Cause + "; did you mean '" + *Intended + "'?");
    if (!blankEntry(Text, First->getLoc().getPointer()))
      return createStringError(Cause);
    printWarning(Cause + " is ignored; it may be another version's");
  }
}

} // namespace forkjoin::driver
