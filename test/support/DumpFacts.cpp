// forkjoin-dump-facts FILE -- FLAGS prints what is extracted from FILE, or with
// --trace=NAME or --summary=NAME what the analysis makes of that function.

#include "extract/Extract.h"
#include "facts/Dump.h"
#include "model/ModelFile.h"
#include "trace/TracePrinter.h"
#include "trace/Tracer.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Tooling/CommonOptionsParser.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace forkjoin;

namespace {

llvm::cl::OptionCategory Category("forkjoin-dump-facts options");
llvm::cl::opt<std::string> Traced("trace", llvm::cl::cat(Category),
                                  llvm::cl::desc("The function to trace"));
llvm::cl::opt<std::string>
    Summarised("summary", llvm::cl::cat(Category),
               llvm::cl::desc("The function to summarise"));

void printAnalysis(FileFacts Facts) {
  const Program Linked({std::move(Facts)});
  const CallGraph Graph(Linked);
  for (const FunctionId Id : Graph.topDown()) {
    if (Linked.nameOf(Id) == Summarised) {
      llvm::outs() << "summary of " << Summarised << '\n';
      print(Summaries(Graph).of(Id), Linked, llvm::outs());
    }
    if (Linked.nameOf(Id) != Traced)
      continue;
    Trace Run(Linked);
    Tracer(Graph).trace(Id, Run);
    llvm::outs() << "trace of " << Traced << '\n';
    print(Run, llvm::outs());
    if (const llvm::StringRef Broken = Run.brokenInvariant(); !Broken.empty())
      llvm::report_fatal_error("it does not hold that " + Broken);
  }
}

struct Printer : ASTConsumer {
  explicit Printer(const Model &Libraries) : Libraries(Libraries) {}
  void HandleTranslationUnit(ASTContext &Context) override {
    FileFacts Facts = extractFacts(Context, Libraries).Facts;
    if (Traced.empty() && Summarised.empty())
      dumpFacts(Facts, llvm::outs());
    else
      printAnalysis(std::move(Facts));
  }
  std::unique_ptr<ASTConsumer> newASTConsumer() {
    return std::make_unique<Printer>(Libraries);
  }

  const Model &Libraries;
};

} // namespace

int main(int Count, const char **Arguments) {
  llvm::ExitOnError Check("forkjoin-dump-facts: ");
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
