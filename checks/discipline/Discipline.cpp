#include "discipline/Discipline.h"
#include "model/Guesses.h"
#include "trace/Tracer.h"
#include "llvm/ADT/MapVector.h"

namespace forkjoin {

Discipline::Discipline(const CallGraph &Graph, unsigned Threads,
                       const std::set<Guarding> &Before)
    : Graph(Graph), Linked(Graph.Linked), Before(Before) {
  if (Before.empty() && llvm::none_of(Graph.topDown(), [&](FunctionId Id) {
        return Graph[Id].Does & MayLock;
      }))
    return;
  gather(Threads);
  Entries = entriesOf(All, Graph, [&](FunctionId Id) { return indexOf(Id); });
  for (const auto [Unit, Facts] : llvm::enumerate(Linked.units()))
    for (const Guarded &Each : Facts.Guards)
      Declared.try_emplace({withoutArguments(Facts.Strings[Each.Class]),
                            Facts.Strings[Each.Name]},
                           Facts.Strings[Each.Lock],
                           Place{static_cast<uint32_t>(Unit), Each.Where});

  llvm::MapVector<uint32_t, std::vector<Ballot>> Ballots;
  for (const auto [Index, Own] : llvm::enumerate(All))
    for (const Use &Each : Own.Uses) {
      const EntryState &From = Entries[Index];
      const auto *Named = llvm::find_if(Each.Names, [&](uint32_t Name) {
        return ClassesWithLock.contains(Data[Name]->Class) ||
               Name == Each.Names.back();
      });
      const bool OutlivesSetUp = Each.IsOfOtherObject &&
                                 From.Sometimes.empty() && !Own.ExpectsLock &&
                                 setsUp(Own.Of, Linked);
      if (Each.Updates && !Each.Locks.empty())
        GuardedArrays.insert(Each.Names.begin(), Each.Names.end());
      Ballots[*Named].push_back(
          {static_cast<uint32_t>(Index), &Each, locksAt(Each, From.Always),
           locksAt(Each, From.Sometimes),
           !Each.IsExempt &&
               (From.IsShared || Each.IsInThread || OutlivesSetUp),
           Each.IsInThread || From.IsInThread});
    }
  for (const auto &[Used, Cast] : Ballots) {
    if (Locks.contains(Used) || Handles.contains(Used))
      continue;
    std::vector<Ballot> WithWholes = Cast;
    for (const uint32_t Whole : Cast.front().Cast->IsBehindPointer
                                    ? llvm::SmallVector<uint32_t, 2>()
                                    : wholesOf(Used))
      if (const auto *Found = Ballots.find(Whole); Found != Ballots.end())
        llvm::copy_if(Found->second, std::back_inserter(WithWholes),
                      [&](const Ballot &Each) {
                        // A container's size is no part of an element.
                        return Data[Used]->Path[Data[Whole]->Path.size()] == '.'
                                   ? Each.Cast->IsWhole
                                   : Each.Cast->IsWhole && Each.Cast->Writes;
                      });
    vote(Used, WithWholes);
  }
  dropLapsesOfPartialLocks();
}

/// Where several functions go without a class's locks, or a global one, the
/// program has phases that need none. Only a lost update is then reported.
void Discipline::dropLapsesOfPartialLocks() {
  std::map<llvm::StringRef, llvm::DenseSet<uint64_t>> Without, Takers;
  for (const Lapse &Each : Lapses)
    if (!Each.IsFirstLook)
      Without[Each.Lock->Class].insert(
          (Each.Call ? Each.Caller : Each.In).key());
  for (const FunctionUses &Own : All) {
    for (const Use &Each : Own.Uses)
      for (const uint32_t Lock : Each.Locks)
        Takers[Data[Lock]->Class].insert(Own.Of.key());
    for (const CallUse &Each : Own.Calls)
      for (const uint32_t Lock : Each.Locks)
        Takers[Data[Lock]->Class].insert(Own.Of.key());
  }
  constexpr size_t Few = 2, TakersForEach = 5;
  std::erase_if(Lapses, [&](const Lapse &Each) {
    const llvm::StringRef Class = Each.Lock->Class;
    return !Each.IsKnown && !Each.Counts &&
           Without[Class].size() >
               std::max<size_t>(Few, Takers[Class].size() / TakersForEach);
  });
}

/// The members that \p Part is a member or an element of.
llvm::SmallVector<uint32_t, 2> Discipline::wholesOf(uint32_t Part) const {
  llvm::SmallVector<uint32_t, 2> Wholes;
  Datum Whole = *Data[Part];
  for (size_t End;
       (End = Whole.Path.find_last_of(".[")) != std::string::npos;) {
    Whole.Path.resize(End);
    if (const auto Found = Numbers.find(Whole); Found != Numbers.end())
      Wholes.push_back(Found->second);
  }
  return Wholes;
}

uint32_t Discipline::indexOf(FunctionId Id) const {
  const auto Found = Indices.find(Linked.locate(Linked.placeOf(Id)));
  return Found == Indices.end() ? NoId : Found->second;
}

void Discipline::gather(unsigned Threads) {
  Functions Named, Lambdas;
  std::set<SourcePoint> Seen;
  std::vector<FunctionId> Sorted = Graph.topDown();
  std::ranges::sort(Sorted, {}, &FunctionId::key);
  for (const FunctionId Id : Sorted)
    if (Linked.function(Id).Where &&
        Seen.insert(Linked.locate(Linked.placeOf(Id))).second)
      (Linked.function(Id).has(IsLambda) ? Lambdas : Named).push_back(Id);
  const auto Add = [&](llvm::ArrayRef<FunctionId> More) {
    const size_t First = All.size();
    All.resize(First + More.size());
    inParallel(More.size(), Threads, [&](size_t Index) {
      All[First + Index] = usesOf(More[Index], Graph);
    });
  };
  Add(Named);
  for (const FunctionUses &Own : All)
    for (const FunctionId Ran : Own.Lambdas)
      Seen.erase(Linked.locate(Linked.placeOf(Ran)));
  llvm::erase_if(Lambdas, [&](FunctionId Id) {
    return !Seen.contains(Linked.locate(Linked.placeOf(Id)));
  });
  Add(Lambdas);
  for (const auto [Index, Own] : llvm::enumerate(All)) {
    Indices.emplace(Linked.locate(Linked.placeOf(Own.Of)), Index);
    renumber(Own);
  }
}

/// From each function's own numbers for data to the program's.
void Discipline::renumber(FunctionUses &Own) {
  llvm::SmallVector<uint32_t, 16> NumberOf;
  for (Datum &Each : std::exchange(Own.Data, {})) {
    const auto [Known, IsNew] =
        Numbers.try_emplace(std::move(Each), Data.size());
    if (IsNew)
      Data.push_back(&Known->first);
    NumberOf.push_back(Known->second);
  }
  const auto Renumber = [&](llvm::MutableArrayRef<uint32_t> List) {
    for (uint32_t &Each : List)
      Each = NumberOf[Each];
  };
  for (Use &Each : Own.Uses) {
    for (auto *List : {&Each.Locks, &Each.Released, &Each.Names, &Each.Bells})
      Renumber(*List);
    for (const auto &[Used, Lock] : Each.Siblings) {
      Siblings.insert({NumberOf[Used], NumberOf[Lock]});
      ClassesWithLock.insert(Data[NumberOf[Used]]->Class);
    }
  }
  for (CallUse &Each : Own.Calls)
    for (auto *List : {&Each.Locks, &Each.Released})
      Renumber(*List);
  Renumber(Own.Locks);
  for (const uint32_t Each : Own.Locks) {
    Locks.insert(Each);
    ClassesWithLock.insert(Data[Each]->Class);
  }
  for (const uint32_t Each : Own.Stripes)
    Stripes.insert(NumberOf[Each]);
  for (const uint32_t Each : Own.Handles)
    Handles.insert(NumberOf[Each]);
}

static bool isOfOpenMP(const Datum &Lock) {
  return Lock.IsGlobal && llvm::StringRef(Lock.Path).starts_with("omp ");
}

static bool isStriped(const Datum &Named) {
  return llvm::StringRef(Named.Path).contains("[]");
}

/// A lock of another object may be held by chance, as may one of many.
bool Discipline::mayGuard(uint32_t Lock, uint32_t Used) const {
  const Datum &Guard = *Data[Lock], &Own = *Data[Used];
  if (isStriped(Guard) && !isStriped(Own) &&
      (Guard.IsGlobal || Stripes.contains(Lock)))
    return false;
  return isOfOpenMP(Guard) || (Guard.IsGlobal && Own.IsGlobal) ||
         Guard.Class == Own.Class || Siblings.contains({Used, Lock});
}

/// It is no chance if several functions take the lock themselves to write, and
/// only one goes without.
bool Discipline::isGuardedByCustom(uint32_t Lock,
                                   llvm::ArrayRef<Ballot> Ballots) const {
  llvm::SmallDenseSet<uint32_t, 8> Takers, Without;
  for (const Ballot &Each : Ballots)
    if (Each.Cast->Writes && llvm::is_contained(Each.Cast->Locks, Lock))
      Takers.insert(Each.Function);
    else if (Each.IsShared && !Each.Sometimes.test(Lock))
      Without.insert(Each.Function);
  return Takers.size() > 1 && Without.size() <= 1 && !isStriped(*Data[Lock]);
}

bool Discipline::isInPhase(const Ballot &Each) const {
  return (Each.Cast->IsInTask && !Each.Cast->IsInLastingThread) ||
         Entries[Each.Function].IsInTask;
}

bool Discipline::isExcused(const Ballot &Here, llvm::ArrayRef<Ballot> Ballots,
                           uint32_t Lock) const {
  const Use &Own = *Here.Cast;
  const EntryState &From = Entries[Here.Function];
  // Outside a parallel region, OpenMP code is serial on purpose.
  if (isOfOpenMP(*Data[Lock]))
    return !Own.Updates || Own.IsInTask || !From.Callers.empty() ||
           Graph[All[Here.Function].Of].causes(MayFork) ||
           llvm::any_of(Ballots, [&](const Ballot &Other) {
             return Other.Sometimes.test(Lock) && Other.Cast->IsInTask;
           });
  // A lock that only the tasks of parallel loops take is for that phase alone,
  // and the race checks judge what runs beside them.
  const auto IsInPhase = [&](const Ballot &Each) { return isInPhase(Each); };
  const auto IsGuardedWrite = [&](const Ballot &Each) {
    return Each.Cast->Writes && Each.Sometimes.test(Lock);
  };
  if (!(Own.Updates && IsInPhase(Here)) &&
      llvm::any_of(Ballots, IsGuardedWrite) &&
      llvm::all_of(llvm::make_filter_range(Ballots, IsGuardedWrite), IsInPhase))
    return true;
  // Whoever lent the object its lock may hold it as it calls a getter.
  if (!Own.Writes && From.Callers.empty() && !Data[Lock]->IsGlobal &&
      llvm::StringRef(Data[Lock]->Path).ends_with("[]") &&
      !isStriped(*Data[Own.Names.front()]))
    return true;
  // Data that moves between two locks' care is used under both as it does.
  if (!Here.Always.empty() && llvm::any_of(Ballots, [&](const Ballot &Other) {
        return Other.Cast->Writes && Other.Always.test(Lock) &&
               Other.Always.intersects(Here.Always);
      }))
    return true;
  auto Writes = llvm::make_filter_range(Ballots, [&](const Ballot &Other) {
    return Other.Cast->Writes && (Other.IsShared || Other.Sometimes.test(Lock));
  });
  const auto ThreadOf = [&](const Ballot &Each) {
    const EntryState &Into = Entries[Each.Function];
    return Each.Cast->IsInThread ? Each.Function
           : Into.IsOnlyInThread ? Into.Starter
                                 : NoId;
  };
  if (Own.Writes)
    return ThreadOf(Here) != NoId &&
           llvm::all_of(Ballots, [&](const Ballot &Other) {
             return ThreadOf(Other) == ThreadOf(Here) ||
                    (!Other.IsShared && !Other.Sometimes.test(Lock));
           });
  // Code that follows a pointer blindly can only run while the object is open,
  // and the lock would not change that.
  if (Own.IsFollowed && llvm::all_of(Writes, [&](const Ballot &Other) {
        const FunctionId Writer = All[Other.Function].Of;
        return setsUp(Writer, Linked) ||
               guess::opensOrCloses(Linked.nameOf(Writer));
      }))
    return true;
  // It reads what was made on first use, or what only its own thread writes.
  return (Own.ComesAfterLock && llvm::all_of(Writes,
                                             [](const Ballot &Other) {
                                               return Other.Cast->IsOnDemand;
                                             })) ||
         (ThreadOf(Here) != NoId &&
          llvm::all_of(Writes, [&](const Ballot &Other) {
            return ThreadOf(Other) == ThreadOf(Here);
          }));
}

/// Goes up to the call that lacks the lock in a function which never has it.
void Discipline::blameCaller(Lapse &Found, uint32_t Function,
                             uint32_t Lock) const {
  llvm::SmallDenseSet<uint32_t, 8> Seen;
  while (Entries[Function].Sometimes.test(Lock) && Seen.insert(Function).second)
    for (const auto &[Caller, Call] : Entries[Function].Callers)
      if (!locksAt(*Call, Entries[Caller].Always).test(Lock) &&
          !Seen.contains(Caller)) {
        Found.Call = Call->Where;
        Found.Caller = All[Caller].Of;
        if (Call->IsInThread || llvm::is_contained(Call->Released, Lock))
          return;
        Function = Caller;
        break;
      }
}

Guarding Discipline::guardingOf(const Ballot &Here, uint32_t Used) const {
  return {Linked.nameOf(All[Here.Function].Of).str(),
          Data[Used]->IsGlobal ? "" : Data[Used]->Class, Data[Used]->Path, ""};
}

/// No use has a lock now, but this one had before the change. That is a mistake
/// if a task still makes it, or if other code still takes the lock.
void Discipline::recallBase(uint32_t Used, llvm::ArrayRef<Ballot> Ballots) {
  if (Before.empty() || llvm::none_of(Ballots, [](const Ballot &Each) {
        return Each.IsShared && Each.Cast->Writes;
      }))
    return;
  for (const Ballot &Here : Ballots) {
    const Guarding Now = guardingOf(Here, Used);
    const auto Former = Before.lower_bound(Now);
    if (!Here.IsShared || Here.Cast->IsAtomic || !Here.Sometimes.empty() ||
        Former == Before.end() ||
        std::tie(Former->Function, Former->Class, Former->Path) !=
            std::tie(Now.Function, Now.Class, Now.Path))
      continue;
    Datum Lock = *Data[Used];
    Lock.Path = Former->Lock;
    if (Here.IsInThread || isInPhase(Here) || Numbers.contains(Lock))
      Lapses.push_back({.Of = Data[Used],
                        .Lock = &*FormerLocks.insert(Lock).first,
                        .In = All[Here.Function].Of,
                        .Where = Here.Cast->Where,
                        .Writes = Here.Cast->Writes,
                        .IsKnown = true});
  }
}

void Discipline::vote(uint32_t Used, llvm::ArrayRef<Ballot> Ballots) {
  // A line counts once, however often it names the datum.
  using Lines = std::set<std::pair<uint32_t, uint32_t>>;
  const auto LineOf = [&](const Ballot &Each) {
    return std::pair(Each.Function, Linked.locate(Each.Cast->Where).Line);
  };
  std::map<uint32_t, Lines> Under;
  for (const Ballot &Each : Ballots)
    for (const uint32_t Lock : Each.Sometimes)
      Under[Lock].insert(LineOf(Each));
  const bool HasOwnLock = llvm::any_of(
      Under, [&](const auto &Each) { return mayGuard(Each.first, Used); });
  std::erase_if(Under, [&](const auto &Each) {
    return HasOwnLock ? !mayGuard(Each.first, Used)
                      : !isGuardedByCustom(Each.first, Ballots);
  });
  const Datum &Own = *Data[Used];
  const auto Attribute =
      Declared.find({Own.IsGlobal ? "" : Own.Class, Own.Path});
  const auto IsDeclared = [&](uint32_t Lock) {
    return Attribute != Declared.end() &&
           Attribute->second.first == Data[Lock]->Path;
  };
  for (const uint32_t Lock :
       Attribute == Declared.end() ? llvm::DenseSet<uint32_t>() : Locks)
    if (IsDeclared(Lock) && mayGuard(Lock, Used))
      Under[Lock];
  // Any global lock that some far caller holds is held by chance.
  std::erase_if(Under, [&](const auto &Each) {
    return Data[Each.first]->IsGlobal && !IsDeclared(Each.first) &&
           llvm::none_of(Ballots, [&](const Ballot &One) {
             return llvm::is_contained(One.Cast->Locks, Each.first) ||
                    (One.Always.test(Each.first) && One.Cast->Writes &&
                     Each.second.size() > 1);
           });
  });
  if (Under.empty())
    return recallBase(Used, Ballots);
  const auto Best = std::ranges::max_element(Under, {}, [&](const auto &Each) {
    const auto AlwaysHolds = [&](const Ballot &One) {
      return One.Always.test(Each.first);
    };
    return std::tuple(IsDeclared(Each.first),
                      llvm::any_of(Ballots, AlwaysHolds), Each.second.size(),
                      -static_cast<int64_t>(Data[Each.first]->Path.size()));
  });
  const uint32_t Lock = Best->first;
  Lines Without;
  std::set<uint32_t> FunctionsWith, FunctionsWithout;
  bool IsGuardedInThread = false, IsWrittenUnderLock = false;
  llvm::SmallDenseSet<uint32_t, 2> Bells;
  for (const Ballot &Each : Ballots) {
    if (Each.Sometimes.test(Lock)) {
      FunctionsWith.insert(Each.Function);
      IsWrittenUnderLock |= Each.Cast->Writes;
      if (!Each.Cast->Writes)
        Bells.insert(Each.Cast->Bells.begin(), Each.Cast->Bells.end());
      IsGuardedInThread |= Each.Cast->Writes && Each.IsInThread &&
                           !isInPhase(Each) && !Own.IsGlobal;
    } else if (Each.IsShared) {
      Without.insert(LineOf(Each));
      FunctionsWithout.insert(Each.Function);
    }
    if (Each.Always.test(Lock)) {
      Guarding Kept = guardingOf(Each, Used);
      Kept.Lock = Data[Lock]->Path;
      Guardings.insert(std::move(Kept));
    }
  }
  // A thread holds the lock that it sleeps on whatever else it does.
  const bool IsSleepersAlone = Own.IsGlobal && FunctionsWith.size() == 1 &&
                               All[*FunctionsWith.begin()].Sleeps;
  const bool Wins = IsDeclared(Lock) || IsGuardedInThread ||
                    Best->second.size() >= Without.size() ||
                    FunctionsWith.size() > FunctionsWithout.size();
  for (const Ballot &Here : Ballots) {
    // The sleeper may have tested it just before, and then misses the signal.
    const bool LosesWakeUp =
        Here.Cast->Writes &&
        llvm::any_of(Here.Cast->Bells,
                     [&](uint32_t Bell) { return Bells.contains(Bell); }) &&
        !Here.Sometimes.test(Lock) && !All[Here.Function].ExpectsLock &&
        !Linked.function(All[Here.Function].Of).has(NeedsLock);
    if (((!Here.IsShared || Here.Cast->IsAtomic) && !LosesWakeUp) ||
        Here.Always.test(Lock))
      continue;
    Guarding Former = guardingOf(Here, Used);
    Former.Lock = Data[Lock]->Path;
    const bool IsKnown =
        IsDeclared(Lock) || LosesWakeUp || Before.contains(Former);
    // A setting is often read under a lock by chance.
    const bool IsSetting =
        !IsWrittenUnderLock && (!Here.Cast->Updates || Own.IsGlobal);
    if (!IsKnown &&
        (!Wins || IsSetting || (IsSleepersAlone && !Here.Cast->Writes) ||
         isExcused(Here, Ballots, Lock)))
      continue;
    const Ballot *Other = llvm::find_if(Ballots, [&](const Ballot &Each) {
      return Each.Sometimes.test(Lock) &&
             (Here.Cast->Writes || Each.Cast->Writes) &&
             !Each.Sometimes.intersects(Here.Always);
    });
    if (Other == Ballots.end() && !IsDeclared(Lock))
      continue;
    Lapse &Found = Lapses.emplace_back(Lapse{
        &Own,
        Data[Lock],
        All[Here.Function].Of,
        Here.Cast->Where,
        Here.Cast->Writes,
        Other == Ballots.end() ? Attribute->second.second : Other->Cast->Where,
        static_cast<unsigned>(Best->second.size()),
        static_cast<unsigned>(Best->second.size() + Without.size()),
        {},
        {},
        Here.Cast->IsRepeatedUnderLock,
        IsKnown});
    Found.LosesWakeUp = LosesWakeUp;
    Found.Counts = Here.Cast->Counts;
    if (!Here.Sometimes.test(Lock))
      continue;
    blameCaller(Found, Here.Function, Lock);
    // A module that offers a form with no lock leaves that to its users.
    const bool IsFromOutside =
        Found.Call && !Linked.function(Found.In).has(IsMethod) &&
        Linked.locate(Found.Call).Path != Linked.locate(Found.Where).Path;
    if (!IsKnown && (IsFromOutside || !HasOwnLock))
      Lapses.pop_back();
  }
}

bool Discipline::isHeldByCallers(FunctionId Callee, TermRef Lock) const {
  const uint32_t Index = indexOf(Callee);
  return Index != NoId &&
         llvm::any_of(namingsOf(Lock), [&](const Naming &Each) {
           const auto Found = Numbers.find(Each.Is);
           return Found != Numbers.end() &&
                  Entries[Index].Always.test(Found->second);
         });
}

bool Discipline::isGuardedSomewhere(TermRef Element) const {
  return llvm::any_of(namingsOf(Element), [&](const Naming &Each) {
    const auto Found = Numbers.find(Each.Is);
    return Found != Numbers.end() && GuardedArrays.contains(Found->second);
  });
}

std::vector<const Datum *> Discipline::heldByCallers(FunctionId Callee) const {
  std::vector<const Datum *> Held;
  if (const uint32_t Index = indexOf(Callee); Index != NoId)
    for (const uint32_t Lock : Entries[Index].Always)
      Held.push_back(Data[Lock]);
  return Held;
}

std::vector<const Datum *> Discipline::guardedArrays() const {
  std::vector<const Datum *> Arrays;
  for (const uint32_t Each : GuardedArrays)
    Arrays.push_back(Data[Each]);
  return Arrays;
}

} // namespace forkjoin
