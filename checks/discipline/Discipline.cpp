#include "discipline/Discipline.h"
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
      if (Each.Updates && !Each.Locks.empty())
        GuardedArrays.insert(Each.Names.begin(), Each.Names.end());
      Ballots[*Named].push_back(
          {static_cast<uint32_t>(Index), &Each, locksAt(Each, From.Always),
           locksAt(Each, From.Sometimes),
           !Each.IsExempt && (From.IsShared || Each.IsInThread),
           Each.IsInThread || From.IsInThread});
    }
  for (const auto &[Used, Cast] : Ballots)
    if (!Locks.contains(Used) && !Handles.contains(Used))
      vote(Used, Cast);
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
    for (auto *List : {&Each.Locks, &Each.Released, &Each.Names})
      Renumber(*List);
    for (const auto &[Used, Lock] : Each.Siblings) {
      Siblings.insert({NumberOf[Used], NumberOf[Lock]});
      ClassesWithLock.insert(Data[NumberOf[Used]]->Class);
    }
  }
  for (CallUse &Each : Own.Calls)
    for (auto *List : {&Each.Locks, &Each.Released})
      Renumber(*List);
  for (const uint32_t Each : Own.Locks) {
    Locks.insert(NumberOf[Each]);
    ClassesWithLock.insert(Data[NumberOf[Each]]->Class);
  }
  for (const uint32_t Each : Own.Handles)
    Handles.insert(NumberOf[Each]);
}

static bool isOfOpenMP(const Datum &Lock) {
  return Lock.IsGlobal && llvm::StringRef(Lock.Path).starts_with("omp ");
}

/// A lock of another object may be held by chance.
bool Discipline::mayGuard(uint32_t Lock, uint32_t Used) const {
  const Datum &Guard = *Data[Lock], &Own = *Data[Used];
  return isOfOpenMP(Guard) || (Guard.IsGlobal && Own.IsGlobal) ||
         Guard.Class == Own.Class || Siblings.contains({Used, Lock});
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
  // Data that moves between two locks' care is used under both as it does.
  if (!Here.Always.empty() && llvm::any_of(Ballots, [&](const Ballot &Other) {
        return Other.Cast->Writes && Other.Always.test(Lock) &&
               Other.Always.intersects(Here.Always);
      }))
    return true;
  if (Own.Writes)
    return false;
  auto Writes = llvm::make_filter_range(Ballots, [&](const Ballot &Other) {
    return Other.Cast->Writes && (Other.IsShared || Other.Sometimes.test(Lock));
  });
  const auto ThreadOf = [&](const Ballot &Each) {
    const EntryState &Into = Entries[Each.Function];
    return Each.Cast->IsInThread ? Each.Function
           : Into.IsOnlyInThread ? Into.Starter
                                 : NoId;
  };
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

void Discipline::vote(uint32_t Used, llvm::ArrayRef<Ballot> Ballots) {
  // A line counts once, however often it names the datum.
  using Lines = std::set<std::pair<uint32_t, uint32_t>>;
  const auto LineOf = [&](const Ballot &Each) {
    return std::pair(Each.Function, Linked.locate(Each.Cast->Where).Line);
  };
  std::map<uint32_t, Lines> Under;
  for (const Ballot &Each : Ballots)
    for (const uint32_t Lock : Each.Sometimes)
      if (mayGuard(Lock, Used))
        Under[Lock].insert(LineOf(Each));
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
  if (Under.empty())
    return;
  const auto Best = std::ranges::max_element(Under, {}, [&](const auto &Each) {
    return std::tuple(IsDeclared(Each.first), Each.second.size(),
                      -static_cast<int64_t>(Data[Each.first]->Path.size()));
  });
  const uint32_t Lock = Best->first;
  Lines Without;
  std::set<uint32_t> FunctionsWith, FunctionsWithout;
  bool IsGuardedInThread = false, IsWrittenUnderLock = false;
  for (const Ballot &Each : Ballots) {
    if (Each.Sometimes.test(Lock)) {
      FunctionsWith.insert(Each.Function);
      IsWrittenUnderLock |= Each.Cast->Writes;
      IsGuardedInThread |=
          Each.Cast->Writes && Each.IsInThread && !Own.IsGlobal;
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
  const bool Wins = IsDeclared(Lock) || IsGuardedInThread ||
                    Best->second.size() >= Without.size() ||
                    FunctionsWith.size() > FunctionsWithout.size();
  for (const Ballot &Here : Ballots) {
    if (!Here.IsShared || Here.Always.test(Lock))
      continue;
    Guarding Former = guardingOf(Here, Used);
    Former.Lock = Data[Lock]->Path;
    const bool IsKnown = IsDeclared(Lock) || Before.contains(Former);
    // A setting is often read under a lock by chance.
    const bool IsSetting =
        !IsWrittenUnderLock && (!Here.Cast->Updates || Own.IsGlobal);
    if (!IsKnown && (!Wins || IsSetting || isExcused(Here, Ballots, Lock)))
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
        Here.Cast->IsRepeatedUnderLock});
    if (Here.Sometimes.test(Lock))
      blameCaller(Found, Here.Function, Lock);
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

} // namespace forkjoin
