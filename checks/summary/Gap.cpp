#include "summary/Gap.h"

namespace forkjoin {

llvm::StringRef Gap::reason() const {
  switch (Why) {
  case UnknownBody:
    return "the code that the task runs was not found";
  case UnknownCallable:
    return "the target of this call was not found";
  case UnknownOrder:
    return "threads take turns at this call, in an order that was not worked "
           "out";
  case UnknownPool:
    return "this thread runs queued work, and what queues it was not inferred; "
           "mark that function FJ_FORK or FJ_PARALLEL_FOR, or give it a model "
           "row with 'role: fork' or 'role: parallel-for'";
  case TooManySteps:
    return "the function is too long to follow to its end";
  case TooManyTasks:
    return "too many other tasks start while this one runs";
  case SummaryIsFull:
    return "this function does more than its summary can hold";
  case SummaryIsVague:
    return "this access is reached in too many ways to tell whether it races";
  case SubscriptTooLarge:
    return "this subscript is too intricate to reason about";
  case VastRecursion:
    return "this function leads further into a recursion with too many members";
  case TooManyAccesses:
    return "the task has too many accesses to compare them all";
  case TooManySubscripts:
    return "this array has too many subscripts to compare them all";
  }
  return {};
}

} // namespace forkjoin
