// Roles that come down to loads, stores and arithmetic.

#include "extract/Lowering.h"

using namespace clang;

namespace forkjoin {

/// \p Address must be reusable.
Lowering::Extent Lowering::extentAt(NodeId Address, QualType Type,
                                    SourceLocation Where) {
  if (Known.isPointerLike(Type))
    return {peek(Address), node(Op::Size, peek(Address))};
  NodeId First = elementAt(Address, constant(0), elementType(Type));
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return {First, constant(Array->getSize().getLimitedValue(INT64_MAX))};
  // std::array's size is its second template argument.
  if (const auto *Class =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(classOf(Type));
      Class && Class->hasDefinition() && Class->isAggregate()) {
    const TemplateArgumentList &Arguments = Class->getTemplateArgs();
    if (Arguments.size() == 2 &&
        Arguments[1].getKind() == TemplateArgument::Integral)
      return {First, constant(Arguments[1].getAsIntegral().getLimitedValue(
                         INT64_MAX))};
  }
  return {First,
          node(Op::Load, field(Address, member::Size), {.Where = Where})};
}

Lowering::Extent Lowering::extentOf(const Expr *Sequence, Nodes &Before) {
  QualType Type = Sequence->IgnoreParenImpCasts()->getType();
  if (Known.roleOf(Type) == TypeRole::View) {
    NodeId Pointer = reusable(valueOf(Sequence), Before);
    return {Pointer, node(Op::Size, Pointer)};
  }
  return extentAt(reusable(objectOf(Sequence), Before), objectType(Type),
                  Sequence->getBeginLoc());
}

NodeId Lowering::slice(const Expr *Sequence, Role Does,
                       ArrayRef<const Expr *> Arguments) {
  Nodes Before;
  Extent Whole = extentOf(Sequence, Before);
  NodeId Given = reusable(valueOf(Arguments.front()), Before);
  NodeId Rest = node(Op::Subtract, {Whole.Count, Given});
  NodeId Offset = Given, Length = Given;
  if (Does == Role::PrefixOf)
    Offset = constant(0);
  else if (Does == Role::SuffixOf)
    Offset = Rest;
  else if (Arguments.size() > 1 && !isa<CXXDefaultArgExpr>(Arguments[1]))
    Length = valueOf(Arguments[1]);
  else
    Length = Rest;
  QualType Element = elementType(objectType(Sequence->getType()));
  return sequence(
      Before, node(Op::View, {element(Whole.First, Offset, Element), Length}));
}

NodeId Lowering::containerCall(const CallSite &Site, Role Does,
                               const Expr *Subject) {
  ArrayRef<const Expr *> Rest = Site.Arguments.drop_front(!Site.Receiver);
  Nodes Before;
  if (Does == Role::SizeOf || Does == Role::IsEmpty || Does == Role::EndOf) {
    Extent Whole = extentOf(Subject, Before);
    if (Does == Role::EndOf)
      return sequence(Before,
                      element(Whole.First, Whole.Count,
                              elementType(objectType(Subject->getType()))));
    return sequence(Before, Does == Role::SizeOf
                                ? Whole.Count
                                : node(Op::Equal, {Whole.Count, constant(0)}));
  }
  if (Does >= Role::PrefixOf && Does <= Role::SliceOf && !Rest.empty())
    return resultOf(slice(Subject, Does, Rest), Site);
  // An arrow leads to the container; a pointer argument is itself the view.
  QualType Type = Subject == Site.Receiver ? objectType(Subject->getType())
                                           : Subject->getType();
  bool IsView = Known.isPointerLike(Type);
  NodeId Start = IsView ? subjectOf(Subject) : objectOf(Subject);
  if (Does == Role::Inserts)
    Start = reusable(Start, Before);
  NodeId Index = Rest.empty() ? constant(0) : valueOf(Rest.front());
  llvm::append_range(Before, evaluated(Rest.drop_front(!Rest.empty())));
  if (Does == Role::Inserts) {
    Index = reusable(Index, Before);
    Before.push_back(node(Op::Mutate, Start,
                          {.Name = Site.Callee->getNameAsString(),
                           .Where = Subject->getBeginLoc()}));
    // The values of a map lie no fixed distance apart.
    return resultAt(
        sequence(Before,
                 node(Op::Element, {field(Start, member::Elements), Index})),
        Site);
  }
  QualType Element =
      Does == Role::ElementOf ? Site.Whole->getType() : elementType(Type);
  NodeId At = !IsView ? elementAt(Start, Index, Element)
                      : element(Start, Index, Element);
  if (Does == Role::ViewOf)
    return sequence(Before, resultOf(At, Site));
  return resultAt(sequence(Before, At), Site,
                  Does == Role::BitOf ? IsPacked : 0);
}

NodeId Lowering::mutation(const CallSite &Site, Role Does,
                          const Expr *Subject) {
  ++Assignments[namedVariable(Subject)];
  Nodes Steps;
  NodeId Address = reusable(objectOf(Subject), Steps);
  QualType Type = objectType(Subject->getType());
  QualType Element = firstTemplateArgument(classOf(Type));
  int64_t Effect = Does == Role::Removes   ? DestroysElements
                   : Does == Role::Mutates ? 0
                                           : AddsElements;
  if (!membersNamed(classOf(Type), "capacity").empty())
    Effect |= MayMoveElements |
              (identifierOf(Site.Callee) == "reserve" ? ReservesRoom : 0);
  const auto MutateWith = [&](Nodes Operands) {
    Operands.insert(Operands.begin(), Address);
    return node(
        Op::Mutate, Operands,
        {Effect, Site.Callee->getNameAsString(), Subject->getBeginLoc()});
  };
  SmallVector<const Expr *, 4> Rest(Site.Arguments);
  llvm::erase(Rest, Subject);
  // An object that goes in is stored, so that a task's handle lives on.
  auto NewElement = [&] {
    return reusable(elementAt(Address, unknown(), Element), Steps);
  };
  if (Does == Role::Emplaces && !Element.isNull()) {
    NodeId At = NewElement();
    Made Value = constructFrom(Site, Element, At);
    if (!Value.InPlace)
      Value.Node = reusable(Value.Node, Steps);
    Steps.push_back(MutateWith({}));
    Steps.push_back(initialise(At, Value, Site.where()));
    return sequence(Steps, At);
  }
  const Expr *Added = Rest.empty() ? nullptr : Rest.back();
  if (!Added || Subject != Site.Receiver || isa<CXXDefaultArgExpr>(Added) ||
      !(Added->getType()->isPointerType() || classOf(Added->getType())) ||
      (Added->isLValue() && !Added->getType().isConstQualified())) {
    Steps.push_back(MutateWith(evaluated(Rest)));
    return sequence(Steps, unknown());
  }
  llvm::append_range(Steps, evaluated(ArrayRef(Rest).drop_back()));
  NodeId Value = reusable(valueOf(Added), Steps);
  Steps.push_back(MutateWith({}));
  NodeId At = Known.isPointerLike(Type) ? Address : NewElement();
  Steps.push_back(setUp(At, Value, Site.where()));
  return sequence(Steps, unknown());
}

NodeId Lowering::overwrite(const CallSite &Site, const Match &Found,
                           const Expr *Subject) {
  Nodes Steps;
  NodeId Target = reusable(valueOf(Subject), Steps);
  Nodes Bodies, Given;
  for (const Expr *Each : Site.Arguments) {
    if (Each == Subject)
      Given.push_back(Target);
    else if (canBeBody(Each->getType(), false))
      Bodies.push_back(Out.fill(Slot::Body, callable(Each, /*InPlace=*/true)));
    else
      llvm::append_range(Given, evaluated(Each));
  }
  Steps.push_back(
      node(Op::Unknown, Given,
           {.Name = Known.nameOf(Site.Callee), .Where = Site.where()}));
  if (!Bodies.empty()) {
    Meaning Meant = Known.meaningOf(Found, Site.Callee);
    Meant.Does = Role::CallsForEach;
    Steps.push_back(
        library(Meant, Bodies,
                {.Name = Known.nameOf(Site.Callee), .Where = Site.where()}));
  }
  // The first element stands for them all. The rest lose their known values.
  if (Known.isPointerLike(Subject->getType())) {
    Steps.push_back(clobbered(Target, Subject));
    Steps.push_back(
        node(Op::Store, {Target, unknown()},
             {.Name = identifierOf(Site.Callee), .Where = Site.where()}));
  }
  return sequence(Steps, unknown());
}

NodeId Lowering::swapCall(const CallSite &Site) {
  const Expr *Left = Site.firstOperand();
  const Expr *Right = Site.argument(!Site.Receiver);
  if (!Right)
    return unlistedCall(Site);
  ++Assignments[namedVariable(Left)];
  ++Assignments[namedVariable(Right)];
  Nodes Steps;
  auto Place = [&](const Expr *E) {
    bool IsProxy = Known.roleOf(E->getType()) == TypeRole::Reference;
    return reusable(IsProxy ? valueOf(E) : addressOf(E), Steps);
  };
  NodeId First = Place(Left), Second = Place(Right);
  NodeId Old = reusable(load(First, Left), Steps);
  Steps.push_back(node(Op::Store, {First, load(Second, Right)},
                       {.Where = Left->getBeginLoc()}));
  return sequence(
      Steps, node(Op::Store, {Second, Old}, {.Where = Right->getBeginLoc()}));
}

NodeId Lowering::listedCall(const CallSite &Site, const Match &Found) {
  Role Does = Found.role();
  if (Does == Role::Exits || Does == Role::Throws)
    return sequence(evaluated(Site.Arguments),
                    node(Does == Role::Exits ? Op::Exit : Op::Throw, {},
                         {.Name = Does == Role::Exits && Site.Callee
                                      ? Known.nameOf(Site.Callee)
                                      : "",
                          .Where = Site.where()}));
  if (Does < Role::Mutates)
    return libraryCall(Site, Found);
  if (Does == Role::Makes) {
    const TemplateArgumentList *Given =
        Site.Callee ? Site.Callee->getTemplateSpecializationArgs() : nullptr;
    QualType Type = Given && Given->size() &&
                            Given->get(0).getKind() == TemplateArgument::Type
                        ? Given->get(0).getAsType()
                        : firstTemplateArgument(Site.Class);
    return allocate(
        node(Op::Allocate, {}, {.Where = Site.where()}),
        [&](NodeId At) { return constructFrom(Site, Type, At); }, Site.where());
  }
  const Expr *Subject = Site.at(Found.Row->Subject);
  if (!Subject)
    Subject = Site.firstOperand();
  if (!Subject || (Site.IsConstruction && Does != Role::Forwards))
    return sequence(evaluated(Site.Arguments), unknown());
  if (Subject == Site.Receiver &&
      objectType(Subject->getType()).isConstQualified() &&
      Does >= Role::Mutates && Does <= Role::Inserts)
    return pureCall(Site);
  const Expr *Second = Site.argument(1);
  switch (Does) {
  case Role::Mutates:
  case Role::Appends:
  case Role::Removes:
  case Role::Emplaces:
    return mutation(Site, Does, Subject);
  case Role::Frees:
    return node(Op::Free, valueOf(Subject), {.Where = Site.where()});
  case Role::Reads:
    return pureCall(Site);
  case Role::Overwrites:
    return overwrite(Site, Found, Subject);
  case Role::Swaps:
    return swapCall(Site);
  case Role::Forwards: {
    Nodes Before =
        evaluated(Site.Receiver ? Site.Arguments : ArrayRef<const Expr *>());
    if (Site.IsConstruction)
      return valueOf(Subject);
    NodeId Address = Site.Receiver ? objectOf(Subject) : addressOf(Subject);
    return resultAt(sequence(Before, Address), Site);
  }
  case Role::AddressOf:
    return Site.Receiver ? objectOf(Subject) : addressOf(Subject);
  case Role::Binds: {
    Nodes Operands = {callable(Subject, /*InPlace=*/false)};
    for (const Expr *Each : Site.Arguments)
      if (Each != Subject)
        Operands.push_back(passed(Each, /*InPlace=*/false));
    return node(Op::Bound, Operands);
  }
  case Role::Minimum:
  case Role::Maximum:
    if (!Second || !Subject->getType()->isScalarType())
      return pureCall(Site);
    return resultOf(node(Does == Role::Minimum ? Op::Minimum : Op::Maximum,
                         {valueOf(Subject), valueOf(Second)},
                         {.Flags = floatingFlag(Subject->getType())}),
                    Site);
  case Role::Distance:
    if (!Second)
      return pureCall(Site);
    return node(Op::Subtract, {valueOf(Second), valueOf(Subject)});
  default:
    return containerCall(Site, Does, Subject);
  }
}

} // namespace forkjoin
