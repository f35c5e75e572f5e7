#include "rules/Settings.h"
#include "model/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

namespace forkjoin {
namespace {

constexpr llvm::StringLiteral ModelFilesOption = "forkjoin.ModelFiles";
constexpr llvm::StringLiteral StrictOption = "forkjoin.StrictMode";
constexpr llvm::StringLiteral KindsOption =
    "forkjoin-blocking-call.IgnoredKinds";
constexpr llvm::StringLiteral LeafOption =
    "forkjoin-missing-threshold.MinimumLeafSize";
constexpr llvm::StringLiteral LineOption =
    "forkjoin-false-sharing.CacheLineSize";

llvm::Error badValue(llvm::StringRef Option, llvm::StringRef Value,
                     const llvm::Twine &Expected) {
  return llvm::createStringError("invalid value '" + Value + "' for option '" +
                                 Option + "': expected " + Expected);
}

std::vector<std::string> itemsOf(llvm::StringRef List,
                                 llvm::StringRef Separators) {
  llvm::SmallVector<llvm::StringRef, 4> Parts;
  llvm::SplitString(List, Parts, Separators);
  std::vector<std::string> Items;
  for (const llvm::StringRef Part : Parts)
    if (!Part.trim().empty())
      Items.push_back(Part.trim().str());
  return Items;
}

llvm::Error parseKinds(llvm::StringRef List, Settings &Values) {
  const auto Kinds = llvm::ArrayRef(WaitKindSpellings).drop_front();
  for (const std::string &Item : itemsOf(List, ";,\n")) {
    const auto Kind = valueSpelled<WaitKind>(Kinds, Item);
    if (!Kind)
      return badValue(
          KindsOption, Item,
          "any of " +
              llvm::join(llvm::map_range(
                             Kinds, [](const auto &Each) { return Each.Text; }),
                         ", "));
    Values.IgnoredKinds.push_back(*Kind);
  }
  return llvm::Error::success();
}

/// The check's own option comes first, then ours, then clang-tidy's global one.
llvm::Expected<bool> parseStrictMode(const llvm::StringMap<std::string> &Given,
                                     const Check &Which) {
  for (const std::string &Option :
       {(Which.Name + ".StrictMode").str(), StrictOption.str(),
        std::string("StrictMode")})
    if (auto Found = Given.find(Option); Found != Given.end()) {
      const llvm::StringRef Text = Found->getValue();
      if (const std::optional<bool> Value = llvm::yaml::parseBool(Text))
        return *Value;
      if (Text != "0" && Text != "1")
        return badValue(Option, Text, "true or false");
      return Text == "1";
    }
  return false;
}

bool isKnownOption(llvm::StringRef Option) {
  return Option == StrictOption ||
         llvm::any_of(allChecks(), [&](const Check &Each) {
           return optionsOf({&Each}, Settings()).contains(Option);
         });
}

} // namespace

llvm::Expected<Settings>
parseSettings(const llvm::StringMap<std::string> &CheckOptions,
              llvm::function_ref<bool(llvm::StringRef)> IsEnabled) {
  for (const llvm::StringRef Option : CheckOptions.keys())
    if ((Option.starts_with("forkjoin.") || Option.starts_with("forkjoin-")) &&
        !isKnownOption(Option))
      return llvm::createStringError("unknown option '" + Option + "'");
  Settings Values;
  for (const Check &Each : allChecks()) {
    llvm::Expected<bool> IsStrict = parseStrictMode(CheckOptions, Each);
    if (!IsStrict)
      return IsStrict.takeError();
    if (IsEnabled(Each.Name))
      Values.Checks.push_back({&Each, *IsStrict});
  }
  Values.ModelFiles = itemsOf(CheckOptions.lookup(ModelFilesOption), ";\n");
  if (llvm::Error Bad = parseKinds(CheckOptions.lookup(KindsOption), Values))
    return Bad;
  for (auto [Option, Number] : {std::pair(LeafOption, &Values.MinimumLeafSize),
                                std::pair(LineOption, &Values.CacheLineSize)})
    if (auto Found = CheckOptions.find(Option); Found != CheckOptions.end())
      if (!llvm::to_integer(Found->getValue(), *Number, 10) || *Number == 0)
        return badValue(Option, Found->getValue(), "a positive whole number");
  return Values;
}

llvm::StringMap<std::string> optionsOf(const EnabledCheck &Enabled,
                                       const Settings &Values) {
  llvm::SmallVector<llvm::StringRef, 4> Kinds;
  for (const auto &Each : WaitKindSpellings)
    if (llvm::is_contained(Values.IgnoredKinds, Each.Value))
      Kinds.push_back(Each.Text);
  const std::string Prefix = (Enabled.Which->Name + ".").str();
  llvm::StringMap<std::string> Options;
  Options[Prefix + "StrictMode"] = llvm::toStringRef(Enabled.StrictMode);
  Options[ModelFilesOption] = llvm::join(Values.ModelFiles, ";");
  for (const auto &[Option, Value] :
       {std::pair(KindsOption, llvm::join(Kinds, ";")),
        std::pair(LeafOption, std::to_string(Values.MinimumLeafSize)),
        std::pair(LineOption, std::to_string(Values.CacheLineSize))})
    if (Option.starts_with(Prefix))
      Options[Option] = Value;
  return Options;
}

} // namespace forkjoin
