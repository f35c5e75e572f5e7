// The small trees that the rest of the lowering is built from.

#include "extract/Lowering.h"

using namespace clang;

namespace forkjoin {

NodeId Lowering::constant(int64_t Value, unsigned Flags) {
  return node(Op::Constant, {}, {.Value = Value, .Flags = Flags});
}

NodeId Lowering::field(NodeId Address, StringRef Name, SourceLocation Where) {
  return node(Op::Field, Address, {.Name = Name, .Where = Where});
}

NodeId Lowering::field(NodeId Address, const FieldDecl &Member,
                       SourceLocation Where) {
  return node(Op::Field, Address,
              {File.Names.ownerOf(Member), memberName(Member), Where});
}

NodeId Lowering::element(NodeId Pointer, NodeId Index, QualType Element) {
  return node(Op::Element, {Pointer, Index},
              {.Value = sizeOfType(Element, Context)});
}

NodeId Lowering::elementAt(NodeId Container, NodeId Index, QualType Element) {
  return element(field(Container, member::Elements), Index, Element);
}

NodeId Lowering::keyedElement(NodeId Container, NodeId Key) {
  return node(Op::Element, {field(Container, member::Elements), Key});
}

NodeId Lowering::negated(NodeId Value) {
  Node Operand = Out.draft(Value);
  if (Operand.Kind == Op::Constant && Operand.Value != INT64_MIN)
    return constant(-Operand.Value, Operand.Flags);
  return node(Op::Subtract, {constant(0), Value});
}

NodeId Lowering::setUp(NodeId Address, NodeId Value, SourceLocation Where) {
  return node(Op::Store, {Address, Value},
              {.Where = Where, .Flags = Initialises});
}

NodeId Lowering::sequence(ArrayRef<NodeId> Before, NodeId Result) {
  Nodes Steps;
  for (NodeId Step : Before)
    if (!hasNoEffect(Step))
      Steps.push_back(Step);
  if (Steps.empty())
    return Result;
  Steps.push_back(Result);
  return node(Op::Block, Steps);
}

NodeId Lowering::library(const Meaning &Meant, ArrayRef<NodeId> Operands,
                         NodeParts Parts) {
  Parts.Value = Out.meaning(Meant);
  return node(Op::Library, Operands, Parts);
}

NodeId Lowering::newLocal() {
  return node(Op::Local, {}, {.Value = NumVariables++});
}

NodeId Lowering::declare(NodeId Local, Made Initial, NodeId Destructor,
                         NodeParts Parts) {
  Nodes Operands = {Initial.Node};
  if (Destructor != NoId)
    Operands.push_back(Destructor);
  Parts.Value = Out.draft(Local).Value;
  Parts.Flags |= Initial.InPlace ? Initialises : 0;
  return node(Op::Declare, Operands, Parts);
}

NodeId Lowering::spill(NodeId Value) {
  HasTemporaries = true;
  NodeId Local = newLocal();
  NodeId Address =
      sequence(declare(Local, {Value}, NoId, {.Flags = IsImplicit}), Local);
  Spilled[Address] = Value;
  return Address;
}

NodeId Lowering::reusable(NodeId Value, Nodes &Before) {
  if (hasNoEffect(Value) && !isFresh(Value))
    return Value;
  return kept(Value, Before);
}

NodeId Lowering::kept(NodeId Value, Nodes &Before) {
  HasTemporaries = true;
  NodeId Local = newLocal();
  Before.push_back(declare(Local, {Value}, NoId, {.Flags = IsImplicit}));
  return peek(Local);
}

NodeId Lowering::prepare(const Expr *E, Nodes &Before) {
  NodeId Value = reusable(lower(E), Before);
  return Prepared[skipWrappers(E)] = Value;
}

bool Lowering::hasNoEffect(NodeId Id) const {
  switch (kindOf(Id)) {
  case Op::Constant:
  case Op::Null:
  case Op::Local:
  case Op::Global:
  case Op::ThreadLocal:
  case Op::This:
  case Op::Function:
    return true;
  case Op::Unknown:
  case Op::Block:
    return Out.operandsOf(Id).empty();
  case Op::Field:
  case Op::Peek:
    return hasNoEffect(Out.operandsOf(Id)[0]) &&
           !isFresh(Out.operandsOf(Id)[0]);
  default:
    return false;
  }
}

bool Lowering::isFresh(NodeId Id) const {
  return kindOf(Id) == Op::Unknown && Out.operandsOf(Id).empty();
}

bool Lowering::leaves(NodeId Id) const {
  ArrayRef<NodeId> Operands = Out.operandsOf(Id);
  switch (kindOf(Id)) {
  case Op::Block:
  case Op::Scope:
    return !Operands.empty() && leaves(Operands.back());
  case Op::If:
    return leaves(Operands[1]) && leaves(Operands[2]);
  case Op::Return:
  case Op::Break:
  case Op::Continue:
  case Op::Goto:
  case Op::Throw:
  case Op::Exit:
    return true;
  default:
    return false;
  }
}

} // namespace forkjoin
