// The roles of containers: their elements, their size, and changes to them.

#include "extract/Lowering.h"
#include "model/Conventions.h"
#include "llvm/Support/DJB.h"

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

/// What get<1>(tuple) or get<double>(tuple) refers to; NoId for another call.
NodeId Lowering::tupleElement(const CallSite &Site, const Expr *Subject) {
  const TemplateArgumentList *Chosen =
      Site.Callee->getTemplateSpecializationArgs();
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      classOf(Subject->getType()));
  if (Site.Receiver || Site.Arguments.size() != 1 || !Chosen ||
      !Chosen->size() || !Class || !Class->hasDefinition())
    return NoId;
  const TemplateArgument &Which = Chosen->get(0);
  size_t Index = 0;
  if (Which.getKind() == TemplateArgument::Integral) {
    Index = Which.getAsIntegral().getLimitedValue();
  } else {
    ArrayRef<TemplateArgument> Types = Class->getTemplateArgs().asArray();
    if (!Types.empty() && Types.front().getKind() == TemplateArgument::Pack)
      Types = Types.front().pack_elements();
    Index = llvm::find_if(Types,
                          [&](const TemplateArgument &Each) {
                            return Each.structurallyEquals(Which);
                          }) -
            Types.begin();
    if (Index == Types.size())
      return NoId;
  }
  NodeId Whole = addressOf(Subject);
  if (Known.isContainer(Class))
    return elementAt(Whole, constant(Index), Site.Whole->getType());
  // A pair's members have names as well.
  if (Index < 2 && llvm::range_size(Class->fields()) == 2 &&
      Class->field_begin()->getAccess() == AS_public)
    return fieldOf(Whole, **std::next(Class->field_begin(), Index));
  return field(Whole, tupleMember(Index));
}

/// A look at which elements there are or, in a concurrent container, a change
/// to that. It conflicts with a change to the whole, and with no element.
NodeId Lowering::structureAccess(const CallSite &Site, NodeId Container,
                                 Role Does, NodeId Stored) {
  NodeId Structure = field(Container, member::Size);
  const SourceLocation Where = Site.Receiver->getBeginLoc();
  if (Known.roleOf(Site.Class) != TypeRole::ThreadSafe)
    return node(Op::Load, Structure, {.Where = Where});
  Nodes Operands = {Out.fill(Slot::Subject, Structure)};
  if (Stored != NoId)
    Operands.push_back(Out.fill(Slot::Passed, Stored));
  return library({.Does = Does}, Operands,
                 {.Name = calleeName(Site),
                  .Where = Where,
                  .Flags = Site.Whole == Unused ? NoWait : 0U});
}

/// NoId unless \p Target is map[key], of a concurrent map.
NodeId Lowering::concurrentMapStore(const Expr *Target, NodeId Value) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(skipWrappers(Target));
  if (!Call || Call->getOperator() != OO_Subscript)
    return NoId;
  const CallSite Site(*Call);
  if (Known.roleOf(Site.Class) != TypeRole::ThreadSafe ||
      Known.match(Site).role() != Role::Inserts)
    return NoId;
  Nodes Steps;
  Value = reusable(Value, Steps);
  NodeId Map = reusable(objectOf(Site.Receiver), Steps);
  NodeId At = reusable(keyedElement(Map, valueOf(Site.argument(0))), Steps);
  Steps.push_back(structureAccess(Site, Map, Role::AtomicStore, Value));
  return sequence(Steps, node(Op::Store, {At, Value},
                              {.Where = Target->getBeginLoc(),
                               .Flags = accessFlags(Target)}));
}

/// A string or a pair that is made for the call is the same key whenever it is
/// made of the same things. NoId for any other key.
NodeId Lowering::convertedKey(const Expr *Key) {
  llvm::SmallVector<const Expr *, 2> Parts;
  Key = Key->IgnoreImplicit();
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Key);
      Made && Known.isLibrary(classOf(Made->getType())))
    llvm::append_range(Parts, Made->arguments());
  else if (const auto *Call = dyn_cast<CallExpr>(Key);
           Call &&
           convention::makesTuple(identifierOf(Call->getDirectCallee())))
    llvm::append_range(Parts, Call->arguments());
  llvm::erase_if(Parts, std::mem_fn(&Expr::isDefaultArgument));
  if (Parts.empty() || !llvm::all_of(Parts, [](const Expr *Each) {
        return Each->getType()->isScalarType();
      }))
    return NoId;
  Nodes Values;
  for (const Expr *Each : Parts) {
    const auto *Text = dyn_cast<StringLiteral>(Each->IgnoreParenImpCasts());
    Values.push_back(Text ? constant(llvm::djbHash(Text->getBytes()))
                          : valueOf(Each));
  }
  return node(Op::Unknown, Values, {.Name = pure::Key});
}

/// The element at a key, an iterator to it, or the end.
NodeId Lowering::keyedCall(const CallSite &Site, Role Does) {
  Nodes Steps;
  NodeId Container = reusable(objectOf(Site.Receiver), Steps);
  if (Does == Role::EndOf)
    return sequence(Steps,
                    node(Op::Unknown,
                         structureAccess(Site, Container, Role::AtomicLoad),
                         {.Name = pure::End}));
  NodeId Key = convertedKey(Site.argument(0));
  Key = reusable(Key == NoId ? valueOf(Site.argument(0)) : Key, Steps);
  llvm::append_range(Steps, evaluated(Site.Arguments.drop_front()));
  if (Does == Role::Inserts && Known.roleOf(Site.Class) != TypeRole::ThreadSafe)
    Steps.push_back(node(Op::Mutate, {Container, Key},
                         {AddsKey, Site.Callee->getNameAsString(),
                          Site.Receiver->getBeginLoc()}));
  else
    Steps.push_back(structureAccess(Site, Container, Role::AtomicLoad));
  NodeId At = sequence(Steps, keyedElement(Container, Key));
  return Does == Role::ViewOf ? resultOf(At, Site) : resultAt(At, Site);
}

static bool isIteratorOf(QualType Type, const CXXRecordDecl *Container) {
  for (StringRef Name : convention::IteratorTypes)
    for (const NamedDecl *Member : membersNamed(Container, Name)) {
      const auto *Alias =
          dyn_cast<TypedefNameDecl>(Member->getUnderlyingDecl());
      if (Alias ? Container->getASTContext().hasSameUnqualifiedType(
                      Alias->getUnderlyingType(), Type)
                : declaresSameEntity(Member, classOf(Type)))
        return true;
    }
  return false;
}

/// The result of a container's method that has found or made the element at
/// \p Position: a reference, an iterator, or a pair that holds one. Any other
/// result, or part of the pair, is \p Otherwise.
NodeId Lowering::positionResult(const CallSite &Site, NodeId Position,
                                NodeId Otherwise) {
  const auto IsIterator = [&](QualType Type) {
    return Known.isPointerLike(Type) && isIteratorOf(Type, Site.Class);
  };
  const QualType Result = Site.Whole->getType();
  if (!Site.Receiver)
    return Otherwise;
  if (Site.Whole->isGLValue() || IsIterator(Result))
    return Position;
  const CXXRecordDecl *Pair = classOf(Result);
  if (!Pair || !Pair->hasDefinition() || Pair->field_empty() ||
      !IsIterator(Pair->field_begin()->getType()))
    return Otherwise;
  Nodes Members;
  for (const FieldDecl *Each : Pair->fields())
    Members.push_back(node(Op::Init, Members.empty() ? Position : Otherwise,
                           {File.Names.ownerOf(*Each), memberName(*Each)}));
  return node(Op::Object, Members);
}

/// A method that changes nothing, such as back() or count(key).
NodeId Lowering::lookUp(const CallSite &Site) {
  const bool IsConcurrent = Known.roleOf(Site.Class) == TypeRole::ThreadSafe;
  if (!IsConcurrent && !hasKeys(Site.Class) && !Site.Whole->isGLValue())
    return pureCall(Site);
  Nodes Steps;
  NodeId Container = reusable(objectOf(Site.Receiver), Steps);
  const NodeId Key =
      Site.Arguments.size() == 1 ? convertedKey(Site.argument(0)) : NoId;
  Nodes Operands = Key == NoId ? evaluated(Site.Arguments) : Nodes{Key};
  Operands.push_back(structureAccess(Site, Container, Role::AtomicLoad));
  NodeId Found =
      reusable(node(Op::Unknown, Operands,
                    {.Name = Known.nameOf(Site.Callee), .Where = Site.where()}),
               Steps);
  return sequence(Steps,
                  positionResult(Site, keyedElement(Container, Found), Found));
}

NodeId Lowering::containerCall(const CallSite &Site, Role Does,
                               const Expr *Subject) {
  ArrayRef<const Expr *> Rest = Site.Arguments.drop_front(!Site.Receiver);
  if (Site.Receiver && (Does == Role::Inserts || hasKeys(Site.Class)) &&
      (Does == Role::EndOf ||
       (!Rest.empty() &&
        llvm::is_contained({Role::Inserts, Role::ElementOf, Role::ViewOf},
                           Does))))
    return keyedCall(Site, Does);
  if (NodeId At = Does == Role::ElementOf ? tupleElement(Site, Subject) : NoId;
      At != NoId)
    return resultAt(At, Site);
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
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  const bool MayUnshare =
      !IsView && Method && !Method->isConst() &&
      !membersNamed(Site.Class, convention::IsDetached).empty();
  if (Does == Role::Inserts || MayUnshare)
    Start = reusable(Start, Before);
  if (MayUnshare)
    Before.push_back(
        node(Op::Mutate, Start,
             {Unshares | MayMoveElements, Site.Callee->getNameAsString(),
              Subject->getBeginLoc()}));
  NodeId Index = Rest.empty() ? constant(0) : valueOf(Rest.front());
  llvm::append_range(Before, evaluated(Rest.drop_front(!Rest.empty())));
  if (Does == Role::Inserts) {
    Index = reusable(Index, Before);
    Before.push_back(node(Op::Mutate, Start,
                          {.Name = Site.Callee->getNameAsString(),
                           .Where = Subject->getBeginLoc()}));
    return resultAt(sequence(Before, keyedElement(Start, Index)), Site);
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
  NodeId Address = reusable(partOrObject(Subject), Steps);
  QualType Type = objectType(Subject->getType());
  const auto Finish = [&](NodeId Position, NodeId Otherwise) {
    const bool Chains = Site.Whole->isGLValue() &&
                        llvm::is_contained(classAndBases(Site.Class),
                                           classOf(Site.Whole->getType()));
    return sequence(Steps, Subject != Site.Receiver ? Otherwise
                           : Chains
                               ? Address
                               : positionResult(Site, Position, Otherwise));
  };
  if (Does == Role::Appends && Subject == Site.Receiver &&
      Known.roleOf(Site.Class) == TypeRole::ThreadSafe) {
    llvm::append_range(Steps, evaluated(Site.Arguments));
    NodeId Claim =
        reusable(structureAccess(Site, Address, Role::AtomicClaim), Steps);
    return Finish(keyedElement(Address, unknown()), Claim);
  }
  QualType Element = firstTemplateArgument(classOf(Type));
  int64_t Effect = Does == Role::Removes   ? DestroysElements
                   : Does == Role::Mutates ? 0
                                           : AddsElements;
  if (!membersNamed(classOf(Type), convention::Capacity).empty())
    Effect |=
        MayMoveElements |
        (convention::reservesRoom(identifierOf(Site.Callee)) ? ReservesRoom
                                                             : 0);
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
    return Finish(keyedElement(Address, unknown()), unknown());
  }
  llvm::append_range(Steps, evaluated(ArrayRef(Rest).drop_back()));
  NodeId Value = reusable(valueOf(Added), Steps);
  Steps.push_back(MutateWith({}));
  NodeId At = Known.isPointerLike(Type) ? Address : NewElement();
  Steps.push_back(setUp(At, Value, Site.where()));
  return Finish(Does == Role::Appends ? At : keyedElement(Address, unknown()),
                unknown());
}

} // namespace forkjoin
