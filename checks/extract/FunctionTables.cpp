#include "extract/FunctionTables.h"

using namespace clang;

namespace forkjoin {

static const FunctionDecl *functionNamedBy(const Expr &Value) {
  const Expr *E = Value.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(E);
      Address && Address->getOpcode() == UO_AddrOf)
    E = Address->getSubExpr();
  return dyn_cast_or_null<FunctionDecl>(namedVariable(E));
}

/// \p Member is the innermost one around \p Value, if any is.
static void findStoredFunctions(const Expr *Value, const FieldDecl *Member,
                                FileState &File,
                                SmallVectorImpl<NodeId> &Found) {
  if (!Value || Value->getType().isNull() ||
      Value->getType()->getBaseElementTypeUnsafe()->isArithmeticType())
    return;
  if (const FunctionDecl *Stored = functionNamedBy(*Value)) {
    NodeId Named =
        File.Out.add(Op::Function, {}, {.Value = File.Names.function(Stored)});
    Found.push_back(
        Member ? File.Out.add(Op::Init, Named,
                              {File.Names.ownerOf(*Member), memberName(*Member),
                               Value->getBeginLoc()})
               : Named);
    return;
  }
  const auto *List = dyn_cast<InitListExpr>(Value->IgnoreImplicit());
  if (!List)
    return;
  SmallVector<const FieldDecl *, 8> Members;
  if (const FieldDecl *Chosen = List->getInitializedFieldInUnion()) {
    Members.push_back(Chosen);
  } else if (const RecordDecl *Record = List->getType()->getAsRecordDecl()) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      Members.resize(Class->getNumBases());
    llvm::copy_if(Record->fields(), std::back_inserter(Members),
                  [](const FieldDecl *F) { return !F->isUnnamedBitField(); });
  }
  for (unsigned Index = 0; Index < List->getNumInits(); ++Index)
    findStoredFunctions(List->getInit(Index),
                        Index < Members.size() ? Members[Index] : Member, File,
                        Found);
}

void lowerFunctionTable(const VarDecl &Table, FileState &File) {
  SmallVector<NodeId, 8> Stored;
  if (Table.hasGlobalStorage() && !Table.isInvalidDecl())
    findStoredFunctions(Table.getInit(), nullptr, File, Stored);
  if (Stored.empty())
    return;
  Function Entry;
  Entry.Name = File.Out.string(File.Known.nameOf(&Table));
  Entry.Where = File.Out.location(Table.getLocation());
  Entry.Flags = OnlyCalledHere | IsPrivate;
  Entry.Body = File.Out.commit(File.Out.add(Op::Block, Stored, {}));
  File.Out.facts().Functions.push_back(std::move(Entry));
}

} // namespace forkjoin
