// OpenMP's constructs, whose bodies run in the frame that they are written in.

#ifndef FORKJOIN_TRACE_OPENMP_H
#define FORKJOIN_TRACE_OPENMP_H

#include "trace/Part.h"

namespace forkjoin {

class OpenMP : Part {
public:
  using Part::Part;

  void evalDirective(const Node &Step);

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

  void parallel(const Node &Step);
  void loop(const Node &Step, TaskKind Kind);
  void task(const Node &Step);
  void taskWait(const Node &Step);
  void oneThread(const Node &Step, ScopeKind Kind);
  void exclusive(const Node &Step, TermRef Lock);
  void atomic(const Node &Step);
  void barrier(const Node &Step);

  uint32_t Phases = 0;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_OPENMP_H
