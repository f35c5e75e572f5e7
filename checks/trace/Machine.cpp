#include "trace/Machine.h"

namespace forkjoin {

static constexpr uint32_t bit(ScopeKind Kind) {
  return 1U << static_cast<unsigned>(Kind);
}

Scope &Machine::open(ScopeKind Kind, Place Where) {
  Scope &Opened = Out.OwnedScopes.emplace_back();
  Opened.Shortcut = &Opened;
  if (Here) {
    Opened.InCall = Here->InCall;
    Opened.InLoop = Here->InLoop;
    Opened.InCondition = Here->InCondition;
    Opened.InOneThread = Here->InOneThread;
    Opened.InTask = Here->InTask;
    Opened.RepeatStart = Here->RepeatStart;
    Opened.Pool = Here->Pool;
    Opened.Kinds = Here->Kinds;
    Opened.Height = Here->Height + 1;
    // Two shortcuts of one length make one of twice that.
    const Scope *const Far = Here->Shortcut;
    Opened.Shortcut =
        Here->Height - Far->Height == Far->Height - Far->Shortcut->Height
            ? Far->Shortcut
            : Here;
  }
  Opened.Kind = Kind;
  Opened.Where = Where || !Here ? Where : Here->Where;
  Opened.Parent = Here;
  Opened.Start = Out.Make.advance();
  Opened.FirstEvent = Opened.EndEvent = Out.Events.size();
  Opened.Kinds |= bit(Kind);
  switch (Kind) {
  case ScopeKind::Task:
    Opened.Kinds &= ~(bit(ScopeKind::Managed) | bit(ScopeKind::Isolate) |
                      bit(ScopeKind::Try));
    break;
  case ScopeKind::Call:
    Opened.InCall = &Opened;
    break;
  case ScopeKind::Loop:
    Opened.InLoop = &Opened;
    Opened.RepeatStart = Opened.Start;
    [[fallthrough]];
  case ScopeKind::Guard:
  case ScopeKind::Guess:
  case ScopeKind::SecondGuess:
    Opened.InCondition = &Opened;
    break;
  case ScopeKind::Single:
  case ScopeKind::Section:
  case ScopeKind::Master:
  case ScopeKind::Once:
    Opened.InOneThread = &Opened;
    break;
  default:
    break;
  }
  Here = &Opened;
  return Opened;
}

Scope &Machine::openGuard(TermRef Condition, bool Holds, Place Where) {
  const bool IsNews = !decide(Condition).has_value();
  Scope &Guard = open(ScopeKind::Guard, Where);
  Guard.Condition = Condition;
  Guard.Holds = Holds;
  if (IsNews)
    GuardsOn[Condition].push_back(&Guard);
  return Guard;
}

void Machine::close(Scope &Opened) {
  Opened.EndEvent = Out.Events.size();
  Here = Opened.Parent;
}

Task &Machine::addTask(const TaskOrigin &Origin) {
  Task &Made = Out.OwnedTasks.emplace_back();
  Out.Tasks.push_back(&Made);
  static_cast<TaskOrigin &>(Made) = Origin;
  Made.Parent = Here->InTask;
  Made.From = Here;
  if (Made.isReplicated())
    Made.Copies.emplace();
  if (Made.Means.has(Deferred))
    Made.InGraph.emplace();
  return Made;
}

Event &Machine::record(EventKind Kind, Place Where, TermRef Subject) {
  Event &Added = Out.Events.emplace_back();
  Added.Kind = Kind;
  Added.Index = Out.Events.size() - 1;
  Added.Where = Where ? Where : Here->Where;
  Added.In = Here;
  Added.State = Now;
  Added.Subject = Subject;
  if (Kind == EventKind::Throw || Kind == EventKind::Exit)
    Out.Departures.push_back(Added.Index);
  return Added;
}

void Machine::forgetEventsFrom(size_t First) {
  Out.Events.resize(First);
  while (!Out.Departures.empty() && Out.Departures.back() >= First)
    Out.Departures.pop_back();
}

void Machine::noteGap(Gap Stop, bool CallerMayKnow) {
  if (Here->isInside(ScopeKind::Elsewhere))
    return;
  if (!Stop.Where)
    Stop.Where = Here->Where;
  if (Here->InTask)
    Out.Gaps.push_back({Stop, Here->InTask, CallerMayKnow});
  // A parent's own callbacks are no part of its tasks, but a limit hides what
  // the parent does beside them.
  else if (Stop.Why != Gap::UnknownCallable)
    for (const PendingTask Entry : Now.Pending)
      Out.Gaps.push_back({Stop, Entry.Which, CallerMayKnow});
}

void Machine::noteAnswer(Place Call) {
  for (const Scope *Around = Here->InCall; Around && Around->outerCall();
       Around = Around->outerCall())
    Out.Answers.insert({Around->Callee.key(), Call.key()});
}

std::optional<bool> Machine::decide(TermRef Condition) const {
  if (const std::optional<bool> Truth = truthOf(Condition))
    return Truth;
  if (Condition->is(TermKind::Not)) {
    const std::optional<bool> Inner = decide(Condition->operand(0));
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (!Here)
    return std::nullopt;
  // Once a guard is left for good, only newer ones matter.
  if (const auto Found = GuardsOn.find(Condition); Found != GuardsOn.end())
    for (const Scope *Guard : llvm::ArrayRef(Found->second).take_back(2))
      if (Here->isWithin(*Guard))
        return Guard->Holds;
  for (const Scope *Loop = Here->InLoop; Loop; Loop = Loop->outerLoop())
    if (Loop->Condition == Condition)
      return true;
  if (Condition->is(TermKind::Choice))
    if (const std::optional<bool> First = decide(Condition->operand(0)))
      return decide(Condition->operand(*First ? 1 : 2));
  return std::nullopt;
}

TermRef Machine::pathConditionSince(Tick Start) const {
  constexpr unsigned FewGuards = 4;
  Terms &Make = Out.Make;
  TermRef Condition = Make.constant(1);
  unsigned Seen = 0;
  for (const Scope *Guard = Here->InCondition;
       Guard && Guard->Start > Start && Seen <= FewGuards;
       Guard = Guard->outerCondition(), ++Seen) {
    TermRef Part =
        Guard->Holds ? Guard->Condition : Make.negate(Guard->Condition);
    if (Guard->Kind == ScopeKind::Loop || Seen == FewGuards)
      Part = Make.symbol();
    Condition =
        Seen == 0 ? Part : Make.choice(Part, Condition, Make.constant(0));
  }
  return Condition;
}

bool Machine::hasGuessedEnough() const {
  const Task *Oldest = Here->InTask;
  while (Oldest && Oldest->Parent)
    Oldest = Oldest->Parent;
  if (!Oldest && !Now.Pending.empty())
    Oldest = Now.Pending.front().Which;
  return Oldest && Out.Make.now() - Oldest->Body->Start > limit::GuessingTicks;
}

const Task *Machine::enclosingTeam() const {
  const Task *At = Here->InTask;
  while (At && At->Kind != TaskKind::Team)
    At = At->IsDirective ? At->Parent : nullptr;
  return At;
}

} // namespace forkjoin
