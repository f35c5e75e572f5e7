#include "symbolic/AccessPath.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

/// The index of what a pointer points at directly.
constexpr Term FirstElement;

bool isLoadedElement(TermRef Value) {
  return Value->is(TermKind::Opaque) && Value->Name == member::Elements;
}

std::string spell(TermRef Address) {
  switch (Address->Kind) {
  case TermKind::Variable:
  case TermKind::Symbol:
    return Address->Name.str();
  case TermKind::Initial:
    return spell(Address->operand(0));
  case TermKind::Field:
  case TermKind::Member: {
    const std::string Owner = spell(Address->operand(0));
    if (Address->Name == member::Elements || Address->Name.starts_with("#"))
      return Owner;
    return (Owner.empty() || Owner == "this" ? "" : Owner + ".") +
           Address->Name.split(member::BitRun).first.str();
  }
  default:
    if (!Address->is(TermKind::Element) && !isLoadedElement(Address))
      return {};
    const std::string Array = spell(Address->operand(0));
    return Array.empty() ? Array : Array + "[]";
  }
}

} // namespace

AccessPath::AccessPath(TermRef Address) { append(Address, false); }

void AccessPath::append(TermRef Address, bool IsIndexed) {
  if (Address->is(TermKind::Variable)) {
    Root = Address;
    if (!Address->has(FromHeap))
      return;
  } else if (Address->is(TermKind::Field)) {
    append(Address->operand(0), false);
    const size_t Run = Address->Name.find(member::BitRun);
    Steps.push_back({Step::Field, Address->Name.substr(
                                      Run == llvm::StringRef::npos ? 0 : Run)});
    return;
  } else if (Address->is(TermKind::Element)) {
    append(Address->operand(0), true);
    Steps.push_back({Step::Index, {}, Address->operand(1), Address->Value});
    return;
  } else if (Address->is(TermKind::Initial) || Address->is(TermKind::Member) ||
             isLoadedElement(Address)) {
    append(Address->operand(0), isLoadedElement(Address));
    if (Address->is(TermKind::Member))
      Steps.push_back({Step::Field, Address->Name});
    if (isLoadedElement(Address))
      Steps.push_back({Step::Index, {}, Address->operand(1)});
    Steps.push_back({Step::Dereference});
  } else {
    Root = Address;
  }
  if (!IsIndexed)
    Steps.push_back({Step::Index, {}, &FirstElement});
}

bool AccessPath::isIndexedBy(TermRef Part) const {
  return llvm::any_of(
      Steps, [&](const Step &One) { return One.At && mentions(One.At, Part); });
}

bool AccessPath::hasIndexThatVariesSince(Tick Start) const {
  return llvm::any_of(Steps, [&](const Step &One) {
    return One.At && One.At->variesSince(Start);
  });
}

uint64_t AccessPath::shapeOfFirst(size_t Count) const {
  llvm::hash_code Hash = llvm::hash_value(Root->Id);
  for (const Step &One : llvm::ArrayRef(Steps).take_front(Count))
    Hash = llvm::hash_combine(Hash, One.Is, One.Name);
  // The largest values are a hash table's own.
  return Hash >> 1;
}

llvm::SmallVector<uint64_t, 4> AccessPath::enclosingShapes() const {
  llvm::SmallVector<uint64_t, 4> Shapes;
  for (size_t Count = Steps.size();
       Count > 0 && Steps[Count - 1].Is != Step::Dereference; --Count)
    Shapes.push_back(shapeOfFirst(Count - 1));
  return Shapes;
}

std::optional<llvm::SmallVector<IndexPair, 2>>
indicesToMatch(const AccessPath &First, const AccessPath &Second) {
  using Step = AccessPath::Step;
  if (First.Root != Second.Root)
    return std::nullopt;
  llvm::SmallVector<IndexPair, 2> Pairs;
  for (auto [Left, Right] : llvm::zip(First.Steps, Second.Steps)) {
    if (Left.Is != Right.Is || Left.Name != Right.Name ||
        (Left.ElementBytes && Right.ElementBytes &&
         Left.ElementBytes != Right.ElementBytes))
      return std::nullopt;
    if (Left.Is != Step::Index)
      continue;
    if (!Left.At->is(TermKind::Constant) || !Right.At->is(TermKind::Constant))
      Pairs.push_back({Left.At, Right.At});
    else if (Left.At->Value != Right.At->Value)
      return std::nullopt;
  }
  const size_t Common = std::min(First.Steps.size(), Second.Steps.size());
  for (const AccessPath *Path : {&First, &Second})
    for (const Step &Rest : llvm::drop_begin(Path->Steps, Common))
      if (Rest.Is == Step::Dereference)
        return std::nullopt;
  return Pairs;
}

std::string nameOf(TermRef Address) {
  std::string Name = spell(Address);
  while (llvm::StringRef(Name).ends_with("[]"))
    Name.resize(Name.size() - 2);
  return Name == "this" ? "*this" : Name;
}

} // namespace forkjoin
