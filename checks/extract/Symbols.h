// Numbers functions and globals, and queues the bodies still to be lowered.

#ifndef FORKJOIN_EXTRACT_SYMBOLS_H
#define FORKJOIN_EXTRACT_SYMBOLS_H

#include "extract/Catalog.h"

namespace forkjoin {

/// The name of the Field that holds a member.
std::string memberName(const clang::FieldDecl &Field);
/// The name of a tuple's member.
inline std::string tupleMember(size_t Index) {
  return "#" + std::to_string(Index);
}

class Symbols {
public:
  struct Pending {
    uint32_t Index;
    const clang::FunctionDecl *Definition;
  };

  Symbols(clang::ASTContext &Context, Catalog &Known, FactsBuilder &Out)
      : Context(Context), Known(Known), Out(Out) {}

  /// The first use of a function queues its body.
  uint32_t function(const clang::FunctionDecl *Declared);
  uint32_t global(const clang::VarDecl *Variable);
  /// A global that has a name but no declaration.
  uint32_t global(llvm::StringRef Name);
  /// Null if the body is not in this file, or is not to be looked at.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *Declared);
  /// The key of a class with virtual methods. Notes its bases.
  std::string madeClass(const clang::CXXRecordDecl *Made);
  /// The key of the class that declares \p Member.
  StringId ownerOf(const clang::FieldDecl &Member);

  std::optional<Pending> next();

private:
  std::string keyOf(const clang::NamedDecl *Named);
  std::string displayName(const clang::FunctionDecl *Declared);
  unsigned flagsOf(const clang::FunctionDecl *Declared);
  StringId poolInReach(const clang::FunctionDecl *Declared);
  void noteGuard(const clang::ValueDecl &Data, StringId Class,
                 llvm::StringRef Name);
  void addOverridden(const clang::CXXMethodDecl *Method, Function &Entry);

  clang::ASTContext &Context;
  Catalog &Known;
  FactsBuilder &Out;
  llvm::DenseMap<const clang::Decl *, uint32_t> Numbers;
  llvm::DenseMap<const clang::Decl *, StringId> ClassKeys;
  llvm::DenseSet<const clang::Decl *> MadeClasses;
  llvm::StringMap<uint32_t> NamedGlobals;
  std::deque<Pending> Queue;
};

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_SYMBOLS_H
