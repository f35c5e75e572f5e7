#include "trace/Fills.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {

/// The place of an element that a container has just gained.
static bool isNewPlace(TermRef Index) {
  return Index->is(TermKind::Symbol) && Index->Origins == FromNowhere;
}

void Fills::noteStore(TermRef Address) {
  if (!Here || Here->RepeatStart == 0)
    return;
  const TermRef Element = withoutFields(Address);
  // Only where the array is known can every store to it be seen.
  if (Element->is(TermKind::Element) && rootOf(Element)->isUnique())
    Stores.push_back({Element, Mem.load(Element), Here});
}

bool Fills::fills(const Store &Last, const Scope &Loop) const {
  const TermRef Index = Last.Element->operand(1);
  const bool IsCompound = Last.Value->is(TermKind::Object) ||
                          Last.Value->is(TermKind::Callable) ||
                          Last.Value->isAddress();
  if (isNewPlace(Index))
    return Index->variesSince(Loop.Start) &&
           (IsCompound || isCounter(Last.Value));
  const bool IsScratch =
      Here->InTask && rootOf(Last.Element)->isLocal() &&
      rootOf(Last.Element)->variesSince(Here->InTask->PrivateFrom);
  if (!Loop.Counter || factorOf(Index, Loop.Counter) != 1 ||
      Make.subtract(Index, Loop.Counter)->variesSince(Loop.Start) ||
      !(IsCompound || (IsScratch && Last.Value->has(FromCounter))))
    return false;
  for (const Scope *Test = Last.In->InCondition; Test != &Loop;
       Test = Test->outerCondition())
    if (!Test->IsAssertion && !Test->Condition->is(TermKind::Constant))
      return false;
  return true;
}

void Fills::leave(const Scope &Loop, size_t Mark) {
  // The last store to each array; none, if it went to several elements.
  llvm::SmallMapVector<TermRef, const Store *, 4> Arrays;
  for (const Store &Each : llvm::drop_begin(Stores, Mark)) {
    if (Each.Element->operand(0)->variesSince(Loop.Start))
      continue;
    const auto [Entry, IsNew] =
        Arrays.insert({Mem.around(Each.Element), &Each});
    if (!IsNew && Entry->second)
      Entry->second = Entry->second->Element == Each.Element ? &Each : nullptr;
  }
  for (const auto &[Array, Last] : Arrays)
    if (Last && Last->In->isWithin(Loop) && fills(*Last, Loop))
      Mem.store(Array, Make.make(TermKind::Fill,
                                 {Last->Element->operand(1), Last->Value}, {},
                                 Loop.Start));
  if (Here->RepeatStart == 0)
    forget(Mark);
}

} // namespace forkjoin
