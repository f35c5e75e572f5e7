// Variables and temporaries: their declarations and their addresses.

#include "extract/Lowering.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace forkjoin {

unsigned Lowering::flagsOfVariable(QualType Type) {
  return (Type->isReferenceType() ? IsReference : 0) |
         (Type.getNonReferenceType()->isIntegerType() ? IsInteger : 0) |
         (Known.roleOf(Type) == TypeRole::Range ? IsRange : 0);
}

NodeId Lowering::bindLocal(const ValueDecl &Variable, bool IsReference) {
  NodeId Local = newLocal();
  Addresses[Variable.getCanonicalDecl()] = IsReference ? peek(Local) : Local;
  return Local;
}

NodeId Lowering::structuredBinding(const BindingDecl &Binding) {
  const auto *Whole =
      dyn_cast_or_null<DecompositionDecl>(Binding.getDecomposedDecl());
  if (!Whole || !Binding.getBinding())
    return unknown();
  if (!Binding.getHoldingVar())
    return lower(Binding.getBinding());
  size_t Index =
      llvm::find(Whole->bindings(), &Binding) - Whole->bindings().begin();
  for (const CXXRecordDecl *Class : classAndBases(classOf(Whole->getType())))
    if (llvm::range_size(Class->fields()) == Whole->bindings().size())
      return fieldOf(variable(*Whole),
                     **std::next(Class->field_begin(), Index));
  return field(variable(*Whole), tupleMember(Index));
}

NodeId Lowering::variable(const ValueDecl &Variable) {
  if (auto Bound = Addresses.find(Variable.getCanonicalDecl());
      Bound != Addresses.end())
    return Bound->second;
  if (const auto *Binding = dyn_cast<BindingDecl>(&Variable))
    return structuredBinding(*Binding);
  if (const auto *Clause = dyn_cast<OMPCapturedExprDecl>(&Variable))
    return Clause->getInit() ? addressOf(Clause->getInit()) : unknown();
  const auto *Stored = dyn_cast<VarDecl>(&Variable);
  if (!Stored || !Stored->hasGlobalStorage())
    return unknown();
  NodeId Address =
      Stored->getTLSKind() != VarDecl::TLS_None ||
              Stored->getMostRecentDecl()->hasAttr<OMPThreadPrivateDeclAttr>()
          ? node(Op::ThreadLocal, {}, {.Name = identifierOf(Stored)})
          : node(Op::Global, {}, {.Value = File.Names.global(Stored)});
  return Stored->getType()->isReferenceType() ? peek(Address) : Address;
}

NodeId Lowering::reference(const DeclRefExpr &Use) {
  const ValueDecl *Named = Use.getDecl();
  if (const auto *Callee = dyn_cast<FunctionDecl>(Named))
    return functionValue(Callee);
  if (isa<EnumConstantDecl>(Named))
    return opaqueExpression(Use);
  NodeId Address = variable(*Named);
  if (const Match Index = Known.matchWorkerIndex(Named)) {
    // The workers still write the variable itself, each to number itself.
    Address = Out.fill(Slot::Other, Address);
    NodeId Value =
        library(Known.meaningOf(Index, Named), {},
                {.Name = Known.nameOf(Named), .Where = Use.getBeginLoc()});
    Spilled[Address] = Value;
    return Address;
  }
  if (!Known.isConsole(Named))
    return Address;
  bool IsPointer = Named->getType()->isPointerType();
  NodeId Console = node(Op::Stream, IsPointer ? peek(Address) : Address,
                        {.Value = llvm::to_underlying(StreamKind::Console)});
  // stderr is a FILE pointer, and the stream is its value.
  if (IsPointer) {
    Address = Out.fill(Slot::Other, Address);
    Spilled[Address] = Console;
  }
  return IsPointer ? Address : Console;
}

NodeId Lowering::staticLocal(const VarDecl &Variable) {
  const Expr *Initial = Variable.getInit();
  if (!Initial || !Context.getLangOpts().CPlusPlus ||
      (Variable.hasConstantInitialization() && !classOf(Variable.getType())))
    return nothing();
  llvm::SaveAndRestore Once(PoolFlags, unsigned(IsStatic));
  NodeId Address = variable(Variable);
  SourceLocation Where = Variable.getLocation();
  NodeId Body = fullExpression([&] {
    if (!Variable.getType()->isReferenceType())
      return initialise(Address, make(Initial, Address), Where);
    Address = Out.operandsOf(Address).front();
    return setUp(Address, addressOf(Initial), Where);
  });
  return library(
      {.Does = Role::CallsOnce},
      {Out.fill(Slot::Subject, Address), Out.fill(Slot::Body, Body)},
      {.Name = identifierOf(&Variable), .Where = Where, .Flags = IsStatic});
}

NodeId Lowering::declaration(const VarDecl &Variable) {
  if (Variable.isStaticLocal())
    return staticLocal(Variable);
  if (!Variable.hasLocalStorage())
    return nothing();
  QualType Type = Variable.getType();
  NodeId Local = bindLocal(Variable, Type->isReferenceType());
  Nodes Before;
  Made Initial{unknown()};
  if (const Expr *Written = Variable.getInit()) {
    llvm::SaveAndRestore Outlive(Extended, &Before);
    Initial.Node = fullExpression([&] {
      Initial = Type->isReferenceType() ? Made{addressOf(Written)}
                                        : make(Written, Local);
      return Initial.Node;
    });
  }
  NodeId Destructor = destroyVariable(Local, Variable);
  return sequence(Before,
                  declare(Local, Initial, Destructor,
                          {.Name = identifierOf(&Variable),
                           .Where = Variable.getLocation(),
                           .Flags = flagsOfVariable(Type) |
                                    (Variable.isImplicit() ? IsImplicit : 0)}));
}

NodeId Lowering::temporary(const Expr *Initial, bool IsExtended) {
  NodeId Local = newLocal();
  SourceLocation Where = Initial->getBeginLoc();
  Made Value = make(Initial, Local);
  NodeId Destructor = destroy(Local, Initial->getType(), Where);
  NodeParts Parts{.Where = Where, .Flags = IsImplicit};
  if (IsExtended && Extended) {
    Extended->push_back(declare(Local, {unknown()}, Destructor, Parts));
    return sequence(initialise(Local, Value, Where), Local);
  }
  HasTemporaries = true;
  NodeId Address = sequence(declare(Local, Value, Destructor, Parts), Local);
  if (!Value.InPlace && Destructor == NoId)
    Spilled[Address] = Value.Node;
  return Address;
}

} // namespace forkjoin
