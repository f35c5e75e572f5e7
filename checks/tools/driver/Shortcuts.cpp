#include "tools/driver/Shortcuts.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"

using namespace llvm;

namespace forkjoin::driver {

namespace {

class BodySkipper : public clang::MultiplexConsumer {
public:
  BodySkipper(std::vector<std::unique_ptr<clang::ASTConsumer>> Inner,
              ShortcutState &State)
      : MultiplexConsumer(std::move(Inner)), State(State) {}

  void InitializeSema(clang::Sema &Used) override {
    Semantics = &Used;
    MultiplexConsumer::InitializeSema(Used);
  }

  /// Clang does not ask about constexpr functions or deduced return types.
  bool shouldSkipFunctionBody(clang::Decl *Function) override {
    return !Function->isTemplated() && isLibraryOnly(Function);
  }

  /// Clang calls this when it has queued an instantiation for later.
  void
  HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *Made) override {
    auto &Queue = Semantics->PendingInstantiations;
    if (State.IsExtended || State.WasExtended || Queue.empty() ||
        Queue.back().first != Made || !isLibraryOnly(Made))
      return;
    Skipped.push_back(Queue.back());
    Queue.pop_back();
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    if (!State.IsExtended && any_of(Group, [&](const clang::Decl *Top) {
          return extendsLibrary(*Top);
        })) {
      State.IsExtended = true;
      append_range(Semantics->PendingInstantiations, Skipped);
    }
    return MultiplexConsumer::HandleTopLevelDecl(Group);
  }

private:
  bool isSystem(const clang::Decl &Declared) const {
    return Semantics->getSourceManager().isInSystemHeader(
        Declared.getLocation());
  }

  /// Whether this is a template of the user's that a library could pick for
  /// its own types: a partial specialisation, or an overload that it may find.
  bool extendsLibrary(const clang::Decl &Declared) const {
    if (isSystem(Declared))
      return false;
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(Declared))
      return any_of(
          cast<clang::DeclContext>(Declared).noload_decls(),
          [&](const clang::Decl *Member) { return extendsLibrary(*Member); });
    if (const auto *Partial =
            dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&Declared))
      return isSystem(*Partial->getSpecializedTemplate()->getCanonicalDecl());
    const auto *Function = dyn_cast<clang::FunctionTemplateDecl>(&Declared);
    if (!Function)
      return false;
    if (const auto *Space =
            dyn_cast<clang::NamespaceDecl>(Declared.getDeclContext()))
      return isSystem(*Space->getCanonicalDecl());
    return Function->getTemplatedDecl()->isOverloadedOperator();
  }

  /// In doubt, each of these says no.
  bool isLibraryOnly(const clang::Decl *Declared) {
    if (isa<clang::TranslationUnitDecl, clang::NamespaceDecl,
            clang::LinkageSpecDecl>(Declared))
      return true;
    if (const auto Found = Known.find(Declared); Found != Known.end())
      return Found->second;
    Known[Declared] = false;
    const bool Answer =
        isSystem(*Declared) && isLibraryOnly(argumentsOf(Declared)) &&
        isLibraryOnly(cast<clang::Decl>(Declared->getDeclContext())) &&
        isLibraryOnly(cast<clang::Decl>(Declared->getLexicalDeclContext()));
    return Known[Declared] = Answer;
  }

  static ArrayRef<clang::TemplateArgument>
  argumentsOf(const clang::Decl *Made) {
    if (const auto *Class =
            dyn_cast<clang::ClassTemplateSpecializationDecl>(Made))
      return Class->getTemplateArgs().asArray();
    if (const auto *Function = dyn_cast<clang::FunctionDecl>(Made))
      if (const auto *Arguments = Function->getTemplateSpecializationArgs())
        return Arguments->asArray();
    return {};
  }

  bool isLibraryOnly(ArrayRef<clang::TemplateArgument> Arguments) {
    return all_of(Arguments, [&](const clang::TemplateArgument &Argument) {
      switch (Argument.getKind()) {
      case clang::TemplateArgument::Type:
        return isLibraryOnly(Argument.getAsType());
      case clang::TemplateArgument::Integral:
        return isLibraryOnly(Argument.getIntegralType());
      case clang::TemplateArgument::Pack:
        return isLibraryOnly(Argument.getPackAsArray());
      default:
        return false;
      }
    });
  }

  bool isLibraryOnly(clang::QualType Written) {
    const clang::Type *Type =
        Written.getCanonicalType().getNonReferenceType().getTypePtr();
    while (Type->isPointerType() || Type->isArrayType())
      Type = Type->getPointeeOrArrayElementType();
    const clang::TagDecl *Tag = Type->getAsTagDecl();
    return Tag ? isLibraryOnly(Tag) : Type->isBuiltinType();
  }

  clang::Sema *Semantics = nullptr;
  DenseMap<const clang::Decl *, bool> Known;
  std::vector<clang::Sema::PendingImplicitInstantiation> Skipped;
  ShortcutState &State;
};

} // namespace

std::unique_ptr<clang::ASTConsumer>
withShortcuts(std::unique_ptr<clang::ASTConsumer> Inner, ShortcutState &State) {
  std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
  Consumers.push_back(std::move(Inner));
  return std::make_unique<BodySkipper>(std::move(Consumers), State);
}

} // namespace forkjoin::driver
