// forkjoin-dump-facts FILE -- FLAGS prints what is extracted from FILE.

#include "extract/Extract.h"
#include "facts/Dump.h"
#include "model/ModelFile.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Tooling/CommonOptionsParser.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace forkjoin;

namespace {

struct Printer : ASTConsumer {
  explicit Printer(const Model &Libraries) : Libraries(Libraries) {}
  void HandleTranslationUnit(ASTContext &Context) override {
    dumpFacts(extractFacts(Context, Libraries).Facts, llvm::outs());
  }
  std::unique_ptr<ASTConsumer> newASTConsumer() {
    return std::make_unique<Printer>(Libraries);
  }

  const Model &Libraries;
};

} // namespace

int main(int Count, const char **Arguments) {
  llvm::ExitOnError Check("forkjoin-dump-facts: ");
  llvm::cl::OptionCategory Category("forkjoin-dump-facts options");
  auto Options =
      Check(tooling::CommonOptionsParser::create(Count, Arguments, Category));
  tooling::ClangTool Tool(Options.getCompilations(),
                          Options.getSourcePathList());
  Tool.appendArgumentsAdjuster(tooling::getInsertArgumentAdjuster(
      "-resource-dir=" FORKJOIN_RESOURCE_DIR));
  std::shared_ptr<const Model> Libraries = Check(loadModel({}, ""));
  Printer Factory(*Libraries);
  return Tool.run(tooling::newFrontendActionFactory(&Factory).get());
}
