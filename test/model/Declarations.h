// What a translation unit declares, under the names that tables use.

#ifndef FORKJOIN_TEST_MODEL_DECLARATIONS_H
#define FORKJOIN_TEST_MODEL_DECLARATIONS_H

#include "extract/Names.h"
#include "model/Model.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace forkjoin {

class Declarations {
public:
  using Overloads = std::vector<const clang::FunctionDecl *>;

  Declarations(const clang::TranslationUnitDecl &Unit, const Model &Libraries)
      : Libraries(Libraries) {
    add(&Unit);
  }

  bool hasClass(llvm::StringRef Name) const { return Classes.contains(Name); }
  bool hasValue(llvm::StringRef Name) const { return Values.contains(Name); }
  Overloads functions(llvm::StringRef Name) const {
    return Functions.lookup(Name);
  }

  /// Inherited ones included.
  Overloads methods(llvm::StringRef Class, llvm::StringRef Name) const {
    Overloads Found;
    llvm::StringSet<> Visited{Class};
    for (std::vector<std::string> Pending{Class.str()}; !Pending.empty();) {
      const std::string Current = std::move(Pending.back());
      Pending.pop_back();
      llvm::append_range(Found, functions((Current + "::" + Name).str()));
      if (Name == "constructor")
        break;
      for (const std::string &Base : Classes.lookup(Current))
        if (Visited.insert(Base).second)
          Pending.push_back(Base);
    }
    return Found;
  }

private:
  std::string nameOf(const clang::NamedDecl *Declared) const {
    return qualifiedName(*Declared, Libraries);
  }

  void addClass(const clang::RecordDecl *Record) {
    std::vector<std::string> &Bases = Classes[nameOf(Record)];
    const auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(Record);
    if (!Class || !Class->isThisDeclarationADefinition())
      return;
    for (const clang::CXXBaseSpecifier &Base : Class->bases()) {
      const clang::NamedDecl *Named = Base.getType()->getAsCXXRecordDecl();
      if (const auto *Dependent =
              Base.getType()->getAs<clang::TemplateSpecializationType>();
          Dependent && !Named)
        Named = Dependent->getTemplateName().getAsTemplateDecl();
      if (Named)
        Bases.push_back(nameOf(Named));
    }
  }

  void add(const clang::Decl *Declared) {
    if (!Declared || !Seen.insert(Declared).second)
      return;
    if (const auto *Template = llvm::dyn_cast<clang::TemplateDecl>(Declared))
      add(Template->getTemplatedDecl());
    if (const auto *Class = llvm::dyn_cast<clang::ClassTemplateDecl>(Declared))
      for (const clang::Decl *Instance : Class->specializations())
        add(Instance);
    if (const auto *Friend = llvm::dyn_cast<clang::FriendDecl>(Declared))
      add(Friend->getFriendDecl());
    if (llvm::isa<clang::VarDecl, clang::EnumConstantDecl>(Declared))
      Values.insert(nameOf(llvm::cast<clang::NamedDecl>(Declared)));
    if (const auto *Enum = llvm::dyn_cast<clang::EnumDecl>(Declared))
      Classes.try_emplace(nameOf(Enum));
    if (const auto *Record = llvm::dyn_cast<clang::RecordDecl>(Declared))
      addClass(Record);

    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Declared))
      Functions[nameOf(Function)].push_back(Function);
    else if (const auto *Scope = llvm::dyn_cast<clang::DeclContext>(Declared))
      for (const clang::Decl *Member : Scope->decls())
        add(Member);
  }

  const Model &Libraries;
  llvm::SmallPtrSet<const clang::Decl *, 32> Seen;
  llvm::StringMap<Overloads> Functions;
  /// The names of each class's direct bases.
  llvm::StringMap<std::vector<std::string>> Classes;
  llvm::StringSet<> Values;
};

} // namespace forkjoin

#endif // FORKJOIN_TEST_MODEL_DECLARATIONS_H
