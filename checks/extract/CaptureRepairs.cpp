// Captures a number or a pointer by copy.

#include "extract/Repairs.h"
#include "extract/Walk.h"

using namespace clang;

namespace forkjoin {

static bool isOnlyRead(const ValueDecl &Variable, const LambdaExpr &Lambda) {
  llvm::SmallPtrSet<const Stmt *, 8> Loaded;
  return !anyStatement(Lambda.getBody(), [&](const Stmt &Each) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Each);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      Loaded.insert(Cast->getSubExpr()->IgnoreParens());
    const auto *Name = dyn_cast<DeclRefExpr>(&Each);
    return Name && Name->getDecl() == &Variable && !Loaded.contains(Name);
  });
}

void findCaptureRepairs(const LambdaExpr &Lambda, FileState &File) {
  const SourceManager &Sources = File.Context.getSourceManager();
  if (Lambda.getCaptureDefault() == LCD_ByCopy ||
      !Lambda.getIntroducerRange().getBegin().isFileID())
    return;
  for (const LambdaCapture &Capture : Lambda.captures()) {
    if (Capture.getCaptureKind() != LCK_ByRef || Capture.isPackExpansion() ||
        Lambda.isInitCapture(&Capture))
      continue;
    const ValueDecl &Variable = *Capture.getCapturedVar();
    // An explicit capture loses its '&', and an implicit one follows the
    // default.
    const SourceLocation At = Capture.isExplicit()
                                  ? Capture.getLocation().getLocWithOffset(-1)
                                  : Lambda.getCaptureDefaultLoc();
    if (!isa<VarDecl>(Variable) || !Variable.getType()->isScalarType() ||
        !At.isFileID() || *Sources.getCharacterData(At) != '&' ||
        !isOnlyRead(Variable, Lambda))
      continue;
    FactsBuilder &Out = File.Out;
    const Edit Change{
        Out.location(At.getLocWithOffset(Capture.isExplicit() ? 0 : 1)),
        Out.location(At.getLocWithOffset(1)),
        Capture.isExplicit() ? 0
                             : Out.string((", " + Variable.getName()).str())};
    const Repair Offered{Repair::CaptureByCopy,
                         Out.location(Capture.getLocation()),
                         Out.string(Variable.getName()),
                         {Change}};
    Out.facts().Repairs.push_back(Offered);
  }
}

} // namespace forkjoin
