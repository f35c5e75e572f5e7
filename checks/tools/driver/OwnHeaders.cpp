#include "tools/driver/OwnHeaders.h"
#include "extract/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"
#include <unordered_map>

using namespace llvm;

namespace forkjoin::driver {

uint64_t identityOf(const clang::FileEntry &File) {
  const uint64_t Both[] = {File.getUniqueID().getDevice(),
                           File.getUniqueID().getFile()};
  return xxh3_64bits({reinterpret_cast<const uint8_t *>(Both), sizeof(Both)});
}

namespace {

/// Sorts as the preprocessor would come to things with no prefix.
class FileOrder {
public:
  using Position = SmallVector<uint32_t, 8>;

  FileOrder(const clang::SourceManager &Sources, ArrayRef<OwnHeader> InFile)
      : Sources(Sources) {
    for (const OwnHeader &Each : InFile)
      Recorded.emplace(Each.File, Each.Position);
  }

  /// A precompiled system header comes before everything.
  Position of(clang::SourceLocation Where) {
    if (Where.isInvalid())
      return {};
    const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Where);
    Position Found = of(File);
    if (!Found.empty())
      Found.push_back(File == Sources.getMainFileID() ||
                              Sources.getFileEntryForID(File)
                          ? Offset
                          : 0);
    return Found;
  }

  Position of(clang::FileID File) {
    if (const auto Found = Known.find(File); Found != Known.end())
      return Found->second;
    Position Found;
    if (Sources.isLoadedFileID(File)) {
      if (const clang::FileEntry *Entry = Sources.getFileEntryForID(File))
        if (const auto Then = Recorded.find(identityOf(*Entry));
            Then != Recorded.end())
          append_range(Found, Then->second);
    } else if (Sources.getIncludeLoc(File).isValid()) {
      Found = of(Sources.getIncludeLoc(File));
    } else {
      // What the command line includes comes before the main file.
      Found.push_back(File == Sources.getMainFileID());
    }
    return Known[File] = Found;
  }

  /// Whether code in \p Declared uses what was moved ahead of it.
  bool looksAhead(const clang::Decl &Declared) {
    if (const auto *Template = dyn_cast<clang::TemplateDecl>(&Declared))
      return Template->getTemplatedDecl() &&
             looksAhead(*Template->getTemplatedDecl());
    if (const auto *Friend = dyn_cast<clang::FriendDecl>(&Declared))
      return Friend->getFriendDecl() && looksAhead(*Friend->getFriendDecl());
    if (const auto *Variable = dyn_cast<clang::VarDecl>(&Declared))
      return !isa<clang::VarTemplateSpecializationDecl>(Variable) &&
             looksAhead(Variable->getInit());
    if (const auto *Field = dyn_cast<clang::FieldDecl>(&Declared))
      return looksAhead(Field->getInClassInitializer());
    if (const auto *Made = dyn_cast<clang::CXXConstructorDecl>(&Declared))
      for (const clang::CXXCtorInitializer *Each : Made->inits())
        if (Each->isWritten() && looksAhead(Each->getInit()))
          return true;
    if (const auto *Function = dyn_cast<clang::FunctionDecl>(&Declared))
      return Function->doesThisDeclarationHaveABody() &&
             !Function->isImplicit() && !Function->isTemplateInstantiation() &&
             looksAhead(Function->getBody());
    return isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(
               Declared) &&
           any_of(cast<clang::DeclContext>(Declared).decls(),
                  [&](const clang::Decl *Part) { return looksAhead(*Part); });
  }

private:
  bool looksAhead(const clang::Stmt *Code) {
    return anyStatement(Code, [&](const clang::Stmt &Step) {
      const auto *Use = dyn_cast<clang::DeclRefExpr>(&Step);
      const clang::NamedDecl *Found = Use ? Use->getFoundDecl() : nullptr;
      if (!Found || !Found->isFromASTFile() ||
          !Found->getDeclContext()->getRedeclContext()->isFileContext() ||
          (isa<clang::FunctionDecl>(Found) && Found->isImplicit()))
        return false;
      const clang::FileID Here =
          Sources.getDecomposedExpansionLoc(Use->getLocation()).first;
      return all_of(Found->redecls(), [&](const clang::Decl *Each) {
        const clang::SourceLocation There = Each->getLocation();
        return Sources.getDecomposedExpansionLoc(There).first != Here &&
               of(Use->getLocation()) < of(There);
      });
    });
  }

  const clang::SourceManager &Sources;
  std::unordered_map<uint64_t, ArrayRef<uint32_t>> Recorded;
  DenseMap<clang::FileID, Position> Known;
};

} // namespace

OwnHeader describeOwnHeader(clang::FileID Id,
                            const clang::SourceManager &Sources) {
  const FileOrder::Position Where = FileOrder(Sources, {}).of(Id);
  const auto StartOf = [&](clang::FileID File) {
    return Sources.getLocForStartOfFile(File).getRawEncoding();
  };
  return {identityOf(*Sources.getFileEntryForID(Id)),
          static_cast<uint32_t>(StartOf(Id) - StartOf(Sources.getMainFileID())),
          {Where.begin(), Where.end()}};
}

/// Clang also lists the members of namespaces, and the parts of templates.
static bool isWrittenAtTop(const clang::Decl &Declared) {
  if (!Declared.getLexicalDeclContext()->isTranslationUnit() ||
      Declared.getDescribedTemplate())
    return false;
  if (const auto *Function = dyn_cast<clang::FunctionDecl>(&Declared))
    return !Function->isTemplateInstantiation();
  const auto *Class =
      dyn_cast<clang::ClassTemplateSpecializationDecl>(&Declared);
  return !Class || Class->isExplicitInstantiationOrSpecialization();
}

bool restoreOrder(clang::ASTContext &Context, clang::Preprocessor &Source,
                  ArrayRef<OwnHeader> InPrefix, ArrayRef<OwnHeader> InFile) {
  const clang::SourceManager &Sources = Context.getSourceManager();
  const clang::MacroInfo *Anchor =
      Source.getMacroInfo(Source.getIdentifierInfo(PrefixMacro));
  if (!Anchor)
    return false;
  const clang::SourceLocation PrefixStart = Sources.getLocForStartOfFile(
      Sources.getFileID(Anchor->getDefinitionLoc()));

  // Asking the translation unit would load the system's declarations as well.
  FileOrder Order(Sources, InFile);
  std::vector<std::tuple<FileOrder::Position, size_t, clang::Decl *>> Placed;
  const auto Add = [&](clang::Decl *Top) {
    if (Top->getLocation().isValid() &&
        !Sources.isInSystemHeader(Top->getLocation()))
      Placed.emplace_back(Order.of(Top->getLocation()), Placed.size(), Top);
  };
  for (const OwnHeader &Header : InPrefix) {
    const clang::FileID Id = Sources.getFileID(PrefixStart.getLocWithOffset(
        static_cast<clang::SourceLocation::IntTy>(Header.Start)));
    const clang::FileEntry *File = Sources.getFileEntryForID(Id);
    if (!File || identityOf(*File) != Header.File)
      return false;
    SmallVector<clang::Decl *, 0> Declared;
    Context.getExternalSource()->FindFileRegionDecls(
        Id, 0, Sources.getFileIDSize(Id), Declared);
    for (clang::Decl *Each : Declared)
      if (isWrittenAtTop(*Each))
        Add(Each);
  }
  for (clang::Decl *Top : Context.getTranslationUnitDecl()->noload_decls())
    if (!Top->isFromASTFile())
      Add(Top);
  sort(Placed);

  std::vector<clang::Decl *> Scope;
  for (const auto &[Where, Number, Top] : Placed)
    Scope.push_back(Top);
  Context.setTraversalScope(Scope);
  return none_of(
      Scope, [&](const clang::Decl *Top) { return Order.looksAhead(*Top); });
}

} // namespace forkjoin::driver
