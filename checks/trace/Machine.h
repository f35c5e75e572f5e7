// The state of a run, which all parts of the interpreter share.

#ifndef FORKJOIN_TRACE_MACHINE_H
#define FORKJOIN_TRACE_MACHINE_H

#include "facts/Limits.h"
#include "symbolic/Memory.h"
#include "trace/Trace.h"

namespace forkjoin {

struct Flow : Sync {
  bool Live = true;
};

/// Where returns, breaks or continues arrive.
struct Target {
  Flow Arrived{{}, false};
  unsigned Jumps = 0;
  /// Variables from this one on die at a jump.
  size_t FirstAlive = 0;
  Tick Start = 0;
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

class Machine {
public:
  explicit Machine(Trace &Out) : Out(Out), Mem(Out.Make) {}

  Scope &open(ScopeKind Kind, Place Where);
  Scope &openGuard(TermRef Condition, bool Holds, Place Where);
  void close(Scope &Opened);
  Task &addTask(const TaskOrigin &Origin);
  Event &record(EventKind Kind, Place Where, TermRef Subject = nullptr);
  /// Takes back the events from this one on.
  void forgetEventsFrom(size_t First);
  /// Marks the tasks that are running here.
  void noteGap(Gap Stop, bool CallerMayKnow = false);
  /// The target of this call came from the functions around it.
  void noteAnswer(Place Call);

  /// What the conditions around this point say of another.
  std::optional<bool> decide(TermRef Condition) const;
  /// The conditions met since \p Start, or a new symbol if they are many.
  TermRef pathConditionSince(Tick Start) const;

  /// Whether anything may run beside this point.
  bool isConcurrent() const { return Here->InTask || !Now.Pending.empty(); }
  /// From here on it sees less exactly, rather than not reach the end.
  bool isHurried() const {
    return Work + Out.Events.size() > limit::ExactSteps;
  }
  /// The callee's own trace has seen what lies further down.
  bool hasRetracedEnough() const {
    return RetracedFrom != 0 &&
           Out.Make.now() - RetracedFrom > limit::RetracedTicks;
  }
  /// The task, or the parent of some, reaches much of a large program.
  bool hasGuessedEnough() const;
  const Task *enclosingTeam() const;

  Trace &Out;
  Memory Mem;
  Frame *Active = nullptr;
  const Scope *Here = nullptr;
  Flow Now;
  /// The nodes that have been run, and the stores that branches have merged.
  uint32_t Work = 0;
  /// When it entered a callee that is a root itself; 0 outside any.
  Tick RetracedFrom = 0;

private:
  llvm::DenseMap<TermRef, llvm::SmallVector<const Scope *, 1>> GuardsOn;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_MACHINE_H
