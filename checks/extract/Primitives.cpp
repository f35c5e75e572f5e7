// Roles that come down to loads, stores and arithmetic.

#include "extract/Lowering.h"

using namespace clang;

namespace forkjoin {

/// One that returns an iterator returns it into the range that it was given.
NodeId Lowering::serialAlgorithm(const CallSite &Site, const Match &Found) {
  const Expr *First = Site.at(Found.Row->First);
  if (!First || !First->isPRValue() || !Known.isPointerLike(First->getType()) ||
      !Context.hasSameUnqualifiedType(First->getType(), Site.Whole->getType()))
    return libraryCall(Site, Found);
  llvm::SaveAndRestore Outside(Prepared);
  Nodes Steps;
  NodeId Start = prepare(First, Steps);
  Steps.push_back(libraryCall(Site, Found));
  return sequence(Steps,
                  element(Start, unknown(), elementType(First->getType())));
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
  if (Site.Receiver && Known.isOwner(Site.Class) &&
      (Does == Role::Removes || Does == Role::Detach))
    return ownerMethod(Site, Does);
  if (Does == Role::CallsForEach)
    return serialAlgorithm(Site, Found);
  if (Does == Role::KeepsState && Site.Callee)
    return hiddenStateCall(Site, *Found.Row);
  if (Does < Role::Mutates)
    return libraryCall(Site, Found);
  if (Does == Role::Makes) {
    const TemplateArgumentList *Given =
        Site.Callee ? Site.Callee->getTemplateSpecializationArgs() : nullptr;
    QualType Type = Given && Given->size() &&
                            Given->get(0).getKind() == TemplateArgument::Type
                        ? Given->get(0).getAsType()
                        : firstTemplateArgument(Site.Class);
    if (!Type.isNull() && Type->isArrayType())
      return sequence(evaluated(Site.Arguments),
                      node(Op::Allocate, {}, {.Where = Site.where()}));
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
    // To ask whether a handle has a task is not to pass it on.
    if (Subject == Site.Receiver && Site.Arguments.empty() &&
        Site.Whole->getType()->isBooleanType() && Known.isHandle(Site.Class))
      return library(
          {.Does = Does}, Out.fill(Slot::Subject, objectOf(Subject)),
          {.Name = calleeName(Site), .Where = Subject->getBeginLoc()});
    return Subject == Site.Receiver ? lookUp(Site) : pureCall(Site);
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
  case Role::Binds:
    return bound(Site, Subject);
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
