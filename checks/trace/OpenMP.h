// OpenMP's constructs, whose bodies run in the frame that they are written in.

#ifndef FORKJOIN_TRACE_OPENMP_H
#define FORKJOIN_TRACE_OPENMP_H

#include "trace/Part.h"

namespace forkjoin {

class OpenMP : Part {
public:
  using Part::Part;

  void evalDirective(const Node &Step);
  TermRef teamIndex();
  /// The lock that the threads of this team know as \p Lock. OpenMP's locks do
  /// not keep the teams of a league apart.
  TermRef lockOfTeam(TermRef Lock, const Meaning &Means);

private:
  const Node *clause(const Node &Directive, Slot Wanted) const;
  llvm::SmallVector<const Node *, 4> clauses(const Node &Directive,
                                             Slot Wanted) const;
  TermRef evalClause(const Node &Directive, Slot Wanted);
  TaskClauses evalDependences(const Node &Directive);
  llvm::SmallVector<TermRef, 4> capture(const Node &Directive);
  Task &newTask(TaskKind Kind, const Node &Step);
  void runRegion(const Node &Directive, llvm::ArrayRef<TermRef> Captured,
                 Task *Owner = nullptr);
  void noteReductions(const Node &Directive, Task &Owner);
  void bindCounters(const Node &Directive, Task &Loop);

  const Task *enclosingLeague() const;
  bool isInFinalTask() const;

  void parallel(const Node &Step, bool IsLeague);
  void simd(const Node &Step);
  void ordered(const Node &Step);
  void loop(const Node &Step, TaskKind Kind);
  void task(const Node &Step);
  void taskWait(const Node &Step);
  void oneThread(const Node &Step, ScopeKind Kind);
  void exclusive(const Node &Step, TermRef Lock);
  void atomic(const Node &Step);
  void barrier(const Node &Step);

  uint32_t Phases = 0;
  /// The next team to start shares its loop with the rest of its league.
  bool Distributes = false;
  /// The loop that an ordered construct would belong to.
  Task *SharedLoop = nullptr;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_OPENMP_H
