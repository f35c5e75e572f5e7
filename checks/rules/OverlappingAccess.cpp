// Iterations of a parallel loop touch each other's elements.

#include "rules/Advice.h"
#include "rules/Rules.h"
#include <map>

namespace forkjoin {

static Draft reportOverlap(const Trace &Run, const Race &Found, Reporter &Out) {
  const Event &Write = *Found.Write, &Other = *Found.Other;
  const Task &Loop = Write.task() ? *Write.task() : *Found.Cause;
  const TermRef Object = namedObjectBehind(Run, Write);
  const std::string Name = objectAt(Object, "the array");
  const std::string Element =
      Found.At.Index
          ? "element " + std::to_string(*Found.At.Index) + " of " + Name
          : "an element of " + Name;
  const std::string Verb = Other.is(EventKind::Write) ? "writes" : "reads";
  std::string Message;
  if (Found.At.ByData)
    Message = "iterations with equal keys update the same element of " + Name +
              " without synchronisation; count into a copy for each worker and "
              "merge them" +
              advice(" with ", Loop, Word::Reduce) + ", or use atomics";
  else if (Found.Cause->Kind == TaskKind::Team && Write.task() != Other.task())
    Message = "one thread writes " + Element + " while another " + Verb +
              " it, with no barrier between them; add a barrier, or remove "
              "'nowait'";
  else
    Message =
        "one " +
        std::string(Loop.Kind == TaskKind::Team ? "thread" : "iteration") +
        " writes " + Element + " while another " + Verb + " it; " +
        (Other.is(EventKind::Write) && &Other == &Write
             ? "split the loop by the elements that are written"
             : "write the results to a second array");
  return Out.report(Write, Message)
      .identify(Object, Write, Loop)
      .partOf(nameOf(containerOf(Object)), Name + " is written here too")
      .note(Other.Where, "the other " + Verb + " it here")
      .fork(Loop)
      .fork(*Found.Cause)
      .calls(ownCodeOf(Run, Loop, *Write.In), Write.In);
}

/// 'out[place[i]] = x' is right only if no two places are equal.
static bool isScatter(const Event &Write, const Task &Loop) {
  if (!Write.is(EventKind::Write) || Write.State.mayHoldLock() ||
      Write.In->isInside(ScopeKind::Atomic) ||
      !Write.Subject->is(TermKind::Element) ||
      Write.Subject->operand(0)->variesSince(Loop.PrivateFrom))
    return false;
  const TermRef Index = Write.Subject->operand(1);
  return Index->is(TermKind::Initial) && Index->has(FromCounter) &&
         Index->variesSince(Loop.Body->Start);
}

/// In '++counts[key]', the insertion is the mistake that is reported.
static bool isInSharedContainer(const Race &Found, llvm::ArrayRef<Race> All) {
  return llvm::any_of(All, [&](const Race &Other) {
    return Other.Is == Race::SharedObject && Other.Write->has(Mutates) &&
           liesWithin(Found.Write->Subject, Other.Write->Subject);
  });
}

void checkOverlappingAccess(const Trace &Run, Reporter &Out) {
  std::map<std::tuple<const Task *, uint64_t, uint64_t>, Draft> Reported;
  for (const Race &Found : Out.races()) {
    const Event &Write = *Found.Write;
    if (Found.Is != Race::Overlap || isInSharedContainer(Found, Out.races()) ||
        splitsBadly(Run, *Found.Cause))
      continue;
    const std::tuple Key(Found.Cause, Write.Where.key(),
                         AccessPath(Write.Subject).shape());
    if (const auto Earlier = Reported.find(Key); Earlier != Reported.end())
      Earlier->second.alsoThrough(Write,
                                  Write.task() ? *Write.task() : *Found.Cause);
    else
      Reported.emplace(
          Key, reportOverlap(Run, Found, Out)
                   .partOf(placeKeyOf(Run, Write), "it is written here too"));
  }
  if (!Out.isStrict())
    return;
  for (const Event &Write : Run.Events)
    if (const Task *Loop = Write.task();
        Loop && Loop->isLoop() && !Loop->IsSerial && isScatter(Write, *Loop))
      Out.report(Write, "the element of " +
                            objectAt(Write.Subject, "the array") +
                            " that is written comes from data, and two "
                            "iterations race if it repeats; make sure that it "
                            "cannot")
          .fork(*Loop);
}

} // namespace forkjoin
