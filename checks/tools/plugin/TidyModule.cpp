// Presents every check to clang-tidy, and so to clangd.

#include "compat/TidyModule.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "tools/plugin/FileReview.h"

using namespace clang;
using namespace clang::tidy;
using clang::ast_matchers::MatchFinder;

namespace forkjoin {
namespace {

/// Reports one check's share of the translation unit's review.
class TidyCheck : public ClangTidyCheck {
public:
  TidyCheck(const Check &Which, ClangTidyContext *Context)
      : ClangTidyCheck(Which.Name, Context), Which(Which), Tidy(*Context) {
    // This is how --verify-config learns which options exist.
    if (llvm::StringSet<> *Known = Tidy.getOptionsCollector())
      for (const auto &Option : optionsOf({&Which}, Settings()))
        Known->insert(Option.getKey());
  }

  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult &Match) override {
    Reviewed = sharedReview(*Match.Context, absoluteMainFile(Match),
                            [this] { return readSettings(); });
    if (speaksForAll())
      reportObstacles(*Match.SourceManager);
    for (const Finding &Found : Reviewed->Findings)
      if (Found.From == &Which)
        report(Found);
  }

  void onEndOfTranslationUnit() override { Reviewed.reset(); }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    llvm::Expected<Settings> Values = readSettings();
    if (!Values) {
      const std::string Cause = llvm::toString(Values.takeError());
      if (speaksForAll())
        configurationDiag("%0", DiagnosticIDs::Error) << Cause;
      return;
    }
    for (const EnabledCheck &Enabled : Values->Checks)
      if (Enabled.Which == &Which)
        for (const auto &Option : optionsOf(Enabled, *Values))
          Stored[Option.getKey()] = StringRef(Option.getValue());
  }

private:
  llvm::Expected<Settings> readSettings() const {
    llvm::StringMap<std::string> Values;
    for (const auto &Option : Tidy.getOptions().CheckOptions)
      Values[Option.getKey()] = Option.getValue().Value;
    return parseSettings(
        Values, [this](StringRef Name) { return Tidy.isCheckEnabled(Name); });
  }

  std::string absoluteMainFile(const MatchFinder::MatchResult &Match) const {
    llvm::SmallString<256> Path(getCurrentMainFile());
    Match.SourceManager->getFileManager().makeAbsolutePath(Path);
    return std::string(Path);
  }

  /// What concerns every check is said once, by the first one that is on.
  bool speaksForAll() const {
    return &Which == llvm::find_if(allChecks(), [this](const Check &Each) {
      return Tidy.isCheckEnabled(Each.Name);
    });
  }

  void reportObstacles(const SourceManager &Sources) {
    // clangd drops a diagnostic that has no location.
    if (!Reviewed->ConfigurationError.empty())
      Tidy.diag("clang-tidy-config",
                Sources.getLocForStartOfFile(Sources.getMainFileID()), "%0",
                DiagnosticIDs::Error)
          << Reviewed->ConfigurationError;
    for (const Note &Obstacle : Reviewed->Obstacles)
      say(Obstacle.Where, Obstacle.Message, DiagnosticIDs::Warning);
  }

  void report(const Finding &Found) {
    llvm::SmallVector<FixItHint, 2> Fix;
    for (const Replacement &Change : Found.Fix)
      Fix.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(Reviewed->locate(Change.Begin),
                                        Reviewed->locate(Change.End)),
          Change.Text));
    say(Found.Where, Found.Message, DiagnosticIDs::Warning, Fix);
    for (const Note &Step : Found.Notes)
      say(Step.Where, Step.Message, DiagnosticIDs::Note);
  }

  /// The message is an argument, since a name such as operator% is no format.
  void say(Place Where, StringRef Message, DiagnosticIDs::Level Level,
           ArrayRef<FixItHint> Fix = {}) {
    const SourceLocation Location = Reviewed->locate(Where);
    if (Location.isValid())
      diag(Location, "%0", Level) << Message << Fix;
    else
      diag("%0", Level) << Message;
  }

  const Check &Which;
  ClangTidyContext &Tidy;
  std::shared_ptr<const FileReview> Reviewed;
};

class TidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const Check &Each : allChecks())
      Factories.registerCheckFactory(
          Each.Name, [&Each](StringRef, ClangTidyContext *Context) {
            return std::make_unique<TidyCheck>(Each, Context);
          });
  }
};

const ClangTidyModuleRegistry::Add<TidyModule>
    Registration("forkjoin-module", "Checks for fork/join code.");

} // namespace
} // namespace forkjoin
