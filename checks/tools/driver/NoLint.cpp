#include "tools/driver/NoLint.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace llvm;

namespace forkjoin::driver {

using clang::DiagnosticsEngine;

namespace {

/// Puts each diagnostic to clang-tidy's own reader of NOLINT, for every check.
class SilenceProbe : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level,
                        const clang::Diagnostic &Probe) override {
    SmallVector<clang::tooling::Diagnostic, 0> Unmatched;
    for (const auto [Bit, Which] : enumerate(allChecks()))
      if (Comments.shouldSuppress(DiagnosticsEngine::Warning, Probe, Which.Name,
                                  Unmatched, /*AllowIO=*/true,
                                  /*EnableNoLintBlocks=*/true))
        Checks |= uint64_t(1) << Bit;
  }

  uint64_t Checks = 0;

private:
  clang::tidy::NoLintDirectiveHandler Comments;
};

} // namespace

std::vector<Silence> findSilences(clang::SourceManager &Sources,
                                  ArrayRef<clang::SourceLocation> Places) {
  DenseMap<clang::FileID, bool> HasComments;
  auto MayBeCovered = [&](clang::SourceLocation Where) {
    for (;; Where = Sources.getImmediateExpansionRange(Where).getBegin()) {
      const clang::FileID File =
          Sources.getFileID(Sources.getSpellingLoc(Where));
      auto [Known, IsNew] = HasComments.try_emplace(File);
      if (IsNew)
        Known->second = Sources.getBufferData(File).contains("NOLINT");
      if (Known->second || !Where.isMacroID())
        return Known->second;
    }
  };

  DiagnosticsEngine &Engine = Sources.getDiagnostics();
  clang::DiagnosticConsumer *Usual = Engine.getClient();
  SilenceProbe Probe;
  Engine.setClient(&Probe, /*ShouldOwnClient=*/false);
  // Only an error is sure to reach the consumer.
  Engine.setErrorLimit(0);
  const unsigned Id = Engine.getCustomDiagID(DiagnosticsEngine::Error, "probe");
  std::vector<Silence> Found;
  for (const auto [Number, Where] : enumerate(Places)) {
    if (Where.isInvalid() || !MayBeCovered(Where))
      continue;
    Engine.Report(Where, Id);
    if (const uint64_t Checks = std::exchange(Probe.Checks, 0))
      Found.push_back({static_cast<LocationId>(Number), Checks});
  }
  Engine.setClient(Usual, /*ShouldOwnClient=*/false);
  return Found;
}

} // namespace forkjoin::driver
