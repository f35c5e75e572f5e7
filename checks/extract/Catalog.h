// What the model and the annotations say of one file's declarations.

#ifndef FORKJOIN_EXTRACT_CATALOG_H
#define FORKJOIN_EXTRACT_CATALOG_H

#include "extract/CallSite.h"
#include "extract/FactsBuilder.h"
#include <map>

namespace forkjoin {

/// The row that applies to a call. An annotation's row has no owner.
struct Match : ModelRow {
  Match(ModelRow Found = {}) : ModelRow(Found) {}
  explicit operator bool() const { return Row; }
  Role role() const { return Row ? Row->Does : Role::None; }
};

inline bool startsTask(Role Does) {
  return Does >= Role::Fork && Does <= Role::Continuation;
}
inline bool isParallelLoop(Role Does) {
  return Does >= Role::ParallelFor && Does <= Role::ParallelReduce;
}
inline bool isGuard(TypeRole Is) {
  return Is == TypeRole::LockGuard || Is == TypeRole::SharedLockGuard;
}

class Catalog {
public:
  Catalog(clang::ASTContext &Context, const Model &Libraries, FactsBuilder &Out)
      : Context(Context), Libraries(Libraries), Out(Out) {}

  llvm::StringRef nameOf(const clang::NamedDecl *Named);
  /// In a system header or a modelled namespace.
  bool isLibrary(const clang::Decl *Declared);
  /// Whether the function's body, if it has one, is not to be looked at.
  bool isOpaque(const clang::FunctionDecl *Function);
  bool isNonblocking(const clang::FunctionDecl *Function);
  bool isConsole(const clang::ValueDecl *Variable);

  /// Whether a row or an annotation says that the variable is a worker's index.
  Match matchWorkerIndex(const clang::ValueDecl *Variable);

  /// An owner counts as a View.
  TypeRole roleOf(const clang::CXXRecordDecl *Class);
  TypeRole roleOf(clang::QualType Type);
  /// A pointer, or a class whose value stands for one.
  bool isPointerLike(clang::QualType Type);
  bool isOwner(const clang::CXXRecordDecl *Class);
  /// Whether a row or an annotation makes one of its methods a join.
  bool isHandle(const clang::CXXRecordDecl *Class);
  bool isContainer(const clang::CXXRecordDecl *Class);
  bool isContainer(clang::QualType Type);

  Match match(const CallSite &Site);
  Match matchDestructor(const clang::CXXRecordDecl *Class);

  /// The runtime and the flags that come with a row.
  Meaning meaningOf(const Match &Found, const clang::Decl *Callee);
  uint32_t openMPRuntime();

  /// Puts into the facts which of the user's rows have applied so far.
  void recordRowUses();

private:
  using Rows = llvm::SmallVector<ModelRow, 1>;

  TypeRole exactRoleOf(const clang::CXXRecordDecl *Class);
  TypeRole ownRoleOf(const clang::CXXRecordDecl *Class);
  const Rows &rowsFor(const clang::FunctionDecl *Callee,
                      const clang::CXXRecordDecl *Class);
  const FunctionRow *annotatedRow(const clang::FunctionDecl &Callee);
  OnDrop dropOfHandle(const clang::FunctionDecl &Fork);
  Match used(ModelRow Found);
  bool holds(const Condition &When, const CallSite &Site);
  bool argumentFits(const Condition &When, const clang::Expr *Argument);
  uint32_t runtimeOf(const Library &Owner, llvm::StringRef Scheduler);
  const Meaning &annotatedRuntime(const clang::Decl &Callee);

  clang::ASTContext &Context;
  const Model &Libraries;
  FactsBuilder &Out;

  llvm::BumpPtrAllocator NameStorage;
  llvm::DenseMap<const clang::NamedDecl *, llvm::StringRef> Names;
  llvm::DenseMap<const clang::DeclContext *, bool> ModelledScopes;
  llvm::DenseMap<const clang::CXXRecordDecl *, TypeRole> TypeRoles;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> Containers;
  llvm::DenseMap<std::pair<const clang::Decl *, const clang::Decl *>, Rows>
      Candidates;
  llvm::DenseSet<const FunctionRow *> UsedRows;
  llvm::DenseSet<const TypeRow *> UsedTypeRows;
  std::deque<FunctionRow> AnnotatedRows;
  std::map<std::pair<const Library *, llvm::StringRef>, uint32_t> Runtimes;
  llvm::DenseMap<const clang::NamedDecl *, Meaning> AnnotatedRuntimes;
};

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_CATALOG_H
