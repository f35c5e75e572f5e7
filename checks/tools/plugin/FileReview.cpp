#include "tools/plugin/FileReview.h"
#include "extract/Extract.h"
#include "model/ModelFile.h"
#include <map>
#include <mutex>

namespace forkjoin {

static FileReview refused(llvm::Error Cause) {
  FileReview Result;
  Result.ConfigurationError = llvm::toString(std::move(Cause));
  return Result;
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
  Result.Locations = std::move(Extracted.Locations);
  for (const Problem &Found : Extracted.Facts.Problems)
    Result.Obstacles.push_back(
        {{0, Found.Where}, Extracted.Facts.Strings[Found.Message]});

  std::vector<FileFacts> Units;
  Units.push_back(std::move(Extracted.Facts));
  const Program Linked(std::move(Units));
  Review Reviewed =
      review(Linked, [&](uint32_t) -> const Settings & { return *Values; });
  Result.Findings = std::move(Reviewed.Findings);
  llvm::append_range(Result.Obstacles, Reviewed.Incomplete);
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
