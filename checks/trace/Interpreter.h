// Runs a function's facts on symbolic values, and records a Trace. Private to
// this folder, whose files each implement one part of it.

#ifndef FORKJOIN_TRACE_INTERPRETER_H
#define FORKJOIN_TRACE_INTERPRETER_H

#include "trace/Memory.h"
#include "trace/Summaries.h"
#include "trace/Trace.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace forkjoin {

/// Such as std::bind's _1.
inline bool isPlaceholder(TermRef Value) {
  return Value->is(TermKind::Initial) && Value->operand(0)->has(FromGlobal) &&
         Value->operand(0)->Name.starts_with("_");
}

class Interpreter {
public:
  Interpreter(Trace &Out, Summaries &Known)
      : Out(Out), Linked(Out.Linked), Known(Known), Make(Out.Make), Mem(Make) {}

  void run(FunctionId Root);

private:
  using Action = llvm::function_ref<void()>;
  using Producer = llvm::function_ref<TermRef()>;

  struct Flow : Sync {
    bool Live = true;
  };

  /// Where returns, breaks or continues arrive.
  struct Target {
    Flow Arrived{{}, false};
    unsigned Jumps = 0;
    /// Variables from this one on die at a jump.
    size_t FirstAlive = 0;
  };

  struct Frame {
    FunctionId Id;
    const FileFacts *Facts = nullptr;
    const Scope *Own = nullptr;
    TermRef This = nullptr;
    std::vector<TermRef> Variables;
    Target Returns, Gotos;
    Target *Breaks = nullptr, *Continues = nullptr;
    /// Each return's condition and value.
    llvm::SmallVector<std::pair<TermRef, TermRef>, 2> Results;
  };

  struct AliveVariable {
    TermRef Address;
    const Node *Destructor;
  };

  /// What a branch that jumped away had written.
  struct LostWrites {
    Memory::Mark From;
    llvm::SmallSetVector<TermRef, 8> Addresses;
  };

  /// What a library hands to a body, before it is fitted to the parameter.
  struct Argument {
    enum Form : uint8_t { Value, Address, AsDeclared };
    TermRef Given;
    Form Is = Value;
  };
  using Arguments = llvm::SmallVector<Argument, 4>;
  using ArgumentSource =
      llvm::function_ref<Arguments(llvm::ArrayRef<const Node *> Parameters)>;

  /// A Library node with its operands evaluated.
  struct LibraryCall {
    const Node *At;
    Meaning Means;
    llvm::SmallVector<std::pair<const Node *, TermRef>, 6> Operands;

    const Node *node(Slot Wanted) const;
    TermRef operator[](Slot Wanted) const;
    llvm::SmallVector<TermRef, 2> all(Slot Wanted) const;
  };

  // Values.cpp
  TermRef eval(const Node &Step);
  TermRef dispatch(const Node &Step);
  TermRef evalOperand(const Node &Parent, unsigned Index);
  llvm::SmallVector<TermRef, 4> evalOperands(const Node &Parent);
  TermRef evalAddress(const Node &Parent) {
    return withoutLength(evalOperand(Parent, 0));
  }
  TermRef evalUnknown(const Node &Step);
  TermRef evalArithmetic(const Node &Step);
  TermRef evalObject(const Node &Step);
  TermRef evalBound(const Node &Step);
  TermRef evalGlobal(const Node &Step);
  TermRef evalStore(const Node &Step);
  TermRef evalUpdate(const Node &Step);
  TermRef evalMutate(const Node &Step);
  TermRef peek(TermRef Address);
  TermRef read(TermRef Address, Place Where, unsigned Flags = 0);
  void assign(TermRef Address, TermRef Value);
  Event &write(TermRef Address, TermRef Value, Place Where, unsigned Flags);
  TermRef declare(const Node &Step, TermRef Value = nullptr);
  TermRef temporary(TermRef Value);

  const Node &operand(const Node &Parent, unsigned Index) const {
    const FileFacts &Facts = *Active->Facts;
    return Facts.Nodes[Facts.Operands[Parent.FirstOperand + Index]];
  }
  llvm::StringRef text(StringId Id) const { return Active->Facts->Strings[Id]; }
  Place place(const Node &Step) const { return {Active->Id.Unit, Step.Where}; }
  Event &record(EventKind Kind, Place Where, TermRef Subject = nullptr);

  // Control.cpp
  Scope &open(ScopeKind Kind, Place Where);
  void close(Scope &Opened);
  void inScope(ScopeKind Kind, const Node &Step, Action Body);
  void assume(TermRef Condition, bool Holds, Place Where);
  std::optional<bool> decide(TermRef Condition) const;
  bool picksWinner(TermRef Condition) const;
  TermRef evalBlock(const Node &Step);
  TermRef evalScope(const Node &Step);
  TermRef branch(TermRef Condition, Place Where, Producer Then, Producer Else);
  void evalCases(const Node &Step, TermRef Value, unsigned Next);
  void evalSwitch(const Node &Step);
  void evalTry(const Node &Step);
  void evalReturn(const Node &Step);
  void evalLabel();
  void jump(Target *To, Place Where, TermRef Result = nullptr);
  void arrive(const Target &At, size_t FirstLost);
  void endLives(size_t FirstAlive, Place Where);
  Flow merge(const Flow &Left, const Flow &Right);

  // Loops.cpp
  void evalLoop(const Node &Step);
  void iterate(const Node &Step, Scope &Loop);
  TermRef boundOf(TermRef Condition, TermRef Counter);
  TermRef stepped(TermRef First, TermRef Distance, int64_t ElementBytes);
  void repeat(const Node &Step, llvm::function_ref<Scope &()> Open,
              llvm::function_ref<void(Scope &)> Body);
  void forgetAssignedIn(const Node &Region);
  void markCarried(const Scope &Loop);

  // Calls.cpp
  TermRef evalCall(const Node &Step);
  TermRef callTrusted(FunctionId Callee, TermRef This, Place Where);
  TermRef callAny(FunctionId Callee, bool Dispatches, TermRef This,
                  ArgumentSource Source, Place Where);
  TermRef call(FunctionId Callee, TermRef This, ArgumentSource Source,
               Place Where);
  bool addsContext(FunctionId Callee, bool IsCheap, bool IsWrapper);
  bool shouldFollow(FunctionId Callee);
  TermRef enter(FunctionId Callee, TermRef This, const Arguments &Given,
                Place Where);
  TermRef callUnknown(FunctionId Callee, TermRef This, const Arguments &Given);
  llvm::ArrayRef<TermRef> valuesOf(const Arguments &Given);
  void noteJob(TermRef Address, TermRef Value);
  TermRef jobAt(TermRef Address);
  /// Null if the code is not in sight.
  TermRef invoke(TermRef Callable, ArgumentSource Source, Place Where);
  void presumeRead(TermRef Address, Place Where);
  void handOver(TermRef Address);
  void clobber(TermRef Address);
  llvm::SmallVector<const Node *, 4> parametersOf(FunctionId Callee) const;

  // Library.cpp
  TermRef evalLibrary(const Node &Step);
  TermRef perform(const LibraryCall &Call);
  TermRef callInPlace(const LibraryCall &Call);
  void callForEach(const LibraryCall &Call);
  enum class Patience : uint8_t { None, Limited, Endless };
  Patience patienceOf(const LibraryCall &Call);
  bool wasJustAsked(TermRef Object,
                    llvm::ArrayRef<llvm::StringRef> Words) const;
  void wait(const LibraryCall &Call, WaitKind Kind);
  void streamIo(const LibraryCall &Call);
  void lock(HeldLock Taken);
  void unlock(TermRef Address);
  void noteClaim(TermRef Address, TermRef Old);
  void shakeHands(Place Where, TermRef Won = nullptr);
  TermRef workerIndex();
  Arguments passedOn(const LibraryCall &Call);

  // Forks.cpp
  Task &newTask(TaskKind Kind, const Node &Step, const Meaning &Means);
  Task &newTask(TaskKind Kind, const LibraryCall &Call);
  void runTask(Task &Started, const Node &Step, Action Body);
  void runBody(Task &Started, TermRef Callable, ArgumentSource Source);
  void runCoroutine(const Node &Body, Action Run);
  void addPending(Task &Started, bool Running);
  void passToUnknownBody(const LibraryCall &Call);
  TermRef fork(const LibraryCall &Call);
  TermRef invokeAll(const LibraryCall &Call);
  void order(const LibraryCall &Call);
  TermRef runGraph(const LibraryCall &Call);

  // ParallelLoops.cpp
  TermRef parallelLoop(const LibraryCall &Call);
  Arguments iterationOf(Task &Loop, const LibraryCall &Call,
                        llvm::ArrayRef<const Node *> Parameters);
  TermRef chunkOf(Task &Loop, TermRef Range, bool IsOutermost);
  std::pair<TermRef, TermRef> chunkBounds(Task &Loop, TermRef First,
                                          TermRef Last);
  TermRef copyOfBody(TermRef Body, const LibraryCall &Call);
  TermRef addCounter(Task &Loop, TermRef Extent, unsigned From);
  void combine(Task &Loop, const LibraryCall &Call);

  // Joins.cpp
  using TaskFilter = llvm::function_ref<bool(const Task &)>;
  llvm::SmallVector<Task *, 4> takePending(TaskFilter Wanted);
  Event &join(Place Where, TaskFilter Wanted);
  TermRef joinSubject(const LibraryCall &Call);
  bool owns(TermRef Subject, const Task &Candidate);
  void startTasksHeldIn(TermRef Subject);
  void noteUse(TermRef Address, bool Copied);
  void noteHandles(TermRef Address, TermRef Value);
  void dropHandlesIn(TermRef Address, Place Where);
  void die(TermRef Variable, Place Where);
  void dropContradicted(TermRef Condition, bool Holds);
  void settleConditionalJoins(Flow &Left, Flow &Right, const Scope &Around,
                              Tick BranchStart);

  // OpenMP.cpp
  void evalDirective(const Node &Step);
  const Node *clause(const Node &Directive, Slot Wanted) const;
  llvm::SmallVector<const Node *, 4> clauses(const Node &Directive,
                                             Slot Wanted) const;
  TermRef evalClause(const Node &Directive, Slot Wanted);
  llvm::SmallVector<TermRef, 4> capture(const Node &Directive);
  void runRegion(const Node &Directive, llvm::ArrayRef<TermRef> Captured,
                 Task *Owner = nullptr);
  void noteReductions(const Node &Directive, Task &Owner);
  void bindCounters(const Node &Directive, Task &Loop);
  void ompParallel(const Node &Step);
  void ompLoop(const Node &Step, TaskKind Kind);
  void ompTask(const Node &Step);
  bool dependencesMayOrder(const Task &Forked, const Scope &Loop) const;
  void ompTaskWait(const Node &Step);
  void ompOneThread(const Node &Step, ScopeKind Kind);
  void ompExclusive(const Node &Step, TermRef Lock);
  void barrier(const Node &Step);
  const Task *enclosingTeam() const;

  Trace &Out;
  const Program &Linked;
  Summaries &Known;
  Terms &Make;
  Memory Mem;
  /// The result of a function that returns no value.
  const TermRef Nothing = Make.symbol();

  Frame *Active = nullptr;
  const Scope *Here = nullptr;
  Flow Now;
  std::vector<AliveVariable> Alive;
  std::vector<LostWrites> Lost;
  uint32_t RootUnit = 0, Work = 0, Nesting = 0, Phases = 0;
  /// The calls between the root and here that were followed for their forks.
  unsigned ForkingCalls = 0;

  /// When the innermost loop or replicated task began.
  Tick RepeatStart = 0;
  /// Addresses whose value from before a loop was used inside it.
  std::vector<TermRef> Reads;
  /// Those that a loop also writes, so that no iteration knows their value.
  llvm::DenseMap<const Node *, llvm::SmallSetVector<TermRef, 4>> Unstable;
  llvm::DenseMap<const Node *, llvm::SmallSetVector<uint32_t, 4>> Assigned;

  llvm::DenseMap<uint64_t, unsigned> OnStack;
  /// How often each function was followed, under each outermost task.
  using Expansion = std::pair<const Task *, uint64_t>;
  llvm::DenseMap<Expansion, unsigned> Expansions;
  llvm::StringMap<TermRef> GlobalsByKey;
  llvm::DenseMap<const Global *, TermRef> GlobalsInFile;
  llvm::DenseMap<TermRef, StreamKind> Streams;
  /// Old values that were replaced under a lock, as an atomic exchange would.
  /// They are claims once the lock is released.
  llvm::SmallVector<std::pair<TermRef, TermRef>, 2> Exchanged;
  /// The address that each claim was made on.
  llvm::DenseMap<TermRef, TermRef> Claims;
  /// The closure that a loop fills each container with, and when it began.
  llvm::DenseMap<TermRef, std::pair<TermRef, Tick>> Jobs;
  /// Futures that have been polled or waited for.
  std::vector<TermRef> Ready;
  /// The task whose handle was just passed to something.
  Task *JustEscaped = nullptr;
  /// A handle is being named only to act on it.
  bool NamingSubject = false;
  bool StartsInMain = false;
  /// A task has called one of several overrides, not knowing which runs.
  bool InGuessedOverride = false;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_INTERPRETER_H
