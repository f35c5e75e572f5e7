#include "tools/plugin/FileReview.h"
#include "model/ModelFile.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include <map>
#include <mutex>

namespace forkjoin {

static WiderReview Wider = nullptr;

void useWiderReview(WiderReview Given) { Wider = Given; }

static FileReview refused(llvm::Error Cause) {
  FileReview Result;
  Result.ConfigurationError = llvm::toString(std::move(Cause));
  return Result;
}

static bool mayBeSilenced(clang::SourceLocation Where,
                          const clang::SourceManager &Sources) {
  // A place stays inside its macro only if that has a NOLINT.
  if (Where.isInvalid() || Where.isMacroID())
    return true;
  const auto [File, Offset] = Sources.getDecomposedLoc(Where);
  const llvm::StringRef Text = Sources.getBufferData(File);
  const llvm::StringRef Before = Text.take_front(Offset);
  const size_t Line = Before.rfind('\n') + 1;
  const size_t LineBefore =
      Before.take_front(Line ? Line - 1 : 0).rfind('\n') + 1;
  return Text.slice(Line, Text.find('\n', Offset)).contains("NOLINT") ||
         Text.slice(LineBefore, Line).contains("NOLINTNEXTLINE") ||
         Before.count("NOLINTBEGIN") > Before.count("NOLINTEND");
}

/// clang-tidy applies NOLINT later, so what it may silence stands alone.
static std::vector<Finding>
grouped(std::vector<Finding> All, llvm::function_ref<bool(Place)> StandsAlone) {
  std::vector<llvm::ArrayRef<uint64_t>> Mistakes;
  for (const Finding &Each : All)
    Mistakes.push_back(Each.Mistakes.empty() || StandsAlone(Each.Where)
                           ? llvm::ArrayRef<uint64_t>()
                           : llvm::ArrayRef(Each.Mistakes));
  const std::vector<size_t> Leaders = leadersOf(Mistakes);
  for (const auto [Index, Leader] : llvm::enumerate(Leaders))
    if (Leader != Index)
      addNoteFor(All[Index], All[Leader]);
  std::vector<Finding> Shown;
  for (const auto [Index, Leader] : llvm::enumerate(Leaders))
    if (Leader == Index)
      Shown.push_back(std::move(All[Index]));
  return Shown;
}

static Review reviewAlone(FileFacts Facts, const Settings &Values) {
  std::vector<FileFacts> Units;
  Units.push_back(std::move(Facts));
  const Program Linked(std::move(Units));
  return review(Linked, {[&](uint32_t) -> const Settings & { return Values; }});
}

static FileReview reviewFile(clang::ASTContext &Context,
                             llvm::StringRef MainFile,
                             llvm::Expected<Settings> Values) {
  if (!Values)
    return refused(Values.takeError());
  auto Libraries = loadModel(Values->ModelFiles, MainFile);
  if (!Libraries)
    return refused(Libraries.takeError());

  Extraction Extracted = extractFacts(Context, **Libraries);
  FileReview Result;
  for (const Problem &Found : Extracted.Facts.Problems)
    Result.Obstacles.push_back(
        {{0, Found.Where}, Extracted.Facts.Strings[Found.Message]});

  std::optional<Review> Reviewed;
  if (Wider)
    Reviewed = Wider(Extracted, Context.getSourceManager(), *Values);
  if (!Reviewed)
    Reviewed = reviewAlone(std::move(Extracted.Facts), *Values);
  Result.Locations = std::move(Extracted.Locations);
  Result.Findings = grouped(std::move(Reviewed->Findings), [&](Place Where) {
    return mayBeSilenced(Result.locate(Where), Context.getSourceManager());
  });
  llvm::append_range(Result.Obstacles, Reviewed->Incomplete);
  return Result;
}

std::shared_ptr<const FileReview>
sharedReview(clang::ASTContext &Context, llvm::StringRef MainFile,
             llvm::function_ref<llvm::Expected<Settings>()> ReadSettings) {
  static std::mutex Guard;
  static std::map<const clang::ASTContext *, std::weak_ptr<const FileReview>>
      Reviews;
  {
    const std::lock_guard Lock(Guard);
    std::erase_if(Reviews,
                  [](const auto &Entry) { return Entry.second.expired(); });
    if (auto Held = Reviews.find(&Context); Held != Reviews.end())
      return Held->second.lock();
  }
  // A context belongs to one thread, so nobody else is reviewing this one.
  auto Result = std::make_shared<const FileReview>(
      reviewFile(Context, MainFile, ReadSettings()));
  const std::lock_guard Lock(Guard);
  Reviews[&Context] = Result;
  return Result;
}

} // namespace forkjoin
