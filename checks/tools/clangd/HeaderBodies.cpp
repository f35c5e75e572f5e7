// clangd skips the function bodies in a file's headers. That hides helpers from
// the checks, and leaves a generic lambda that is passed to a library without
// an instantiation. This brings back the bodies that matter, and no others.

#include "tools/clangd/LibraryCode.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

namespace forkjoin {
namespace {

bool stockParsesForwarders() {
  static const bool Parses = *static_cast<llvm::cl::opt<bool> *>(
      llvm::cl::getRegisteredOptions().lookup("parse-forwarding-functions"));
  return Parses;
}

class BodySelector : public SemaConsumer {
public:
  explicit BodySelector(bool InPreamble) : InPreamble(InPreamble) {}

  void InitializeSema(Sema &Used) override { Semantics = &Used; }

  /// A body is skipped only if every consumer agrees.
  bool shouldSkipFunctionBody(Decl *D) override {
    const FunctionDecl *Function = D->getAsFunction();
    return !InPreamble || !Function ||
           (Code.contains(*Function) && !Code.mayCallBack(*Function));
  }

  /// To instantiate every library template that was kept would take longer,
  /// after each edit, than all the rest.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Instance) override {
    const FunctionDecl *Pattern = Instance->getTemplateInstantiationPattern();
    if (Pattern && (InPreamble || Pattern->isFromASTFile()) &&
        !stockNeeds(*Pattern) && Code.contains(*Pattern) &&
        !Code.servesUserTemplate(*Instance))
      skip(*Instance);
  }

private:
  /// What stays in the preamble's queue is loaded again after every edit.
  void skip(FunctionDecl &Instance) {
    Instance.setHasSkippedBody();
    auto &Queue = Semantics->PendingInstantiations;
    if (!Queue.empty() && Queue.back().first == &Instance)
      Queue.pop_back();
  }

  /// Constants and types depend on some bodies, and clangd reads forwarding
  /// functions for its parameter hints.
  static bool stockNeeds(const FunctionDecl &Pattern) {
    return Pattern.isConstexpr() ||
           Pattern.getDeclaredReturnType()->getContainedDeducedType() ||
           (forwardsArguments(Pattern) &&
            (stockParsesForwarders() ||
             (Pattern.getIdentifier() && Pattern.getName() == "make_unique")));
  }

  /// The preamble is a file's leading includes, parsed once for many edits.
  const bool InPreamble;
  Sema *Semantics = nullptr;
  LibraryCode Code;
};

class HeaderBodies : public PluginASTAction {
public:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<BodySelector>(
        Compiler.getPreprocessorOpts().GeneratePreamble);
  }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<HeaderBodies>
    Registration("forkjoin-header-bodies", "Keeps what the checks must see.");

} // namespace
} // namespace forkjoin
