// Every reason for which two accesses that may run together are no finding.
// Each excuses one pair, and has a test each way in test/checks/excuses.

#ifndef FORKJOIN_RACES_EXCUSES_H
#define FORKJOIN_RACES_EXCUSES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace forkjoin {

enum class Excuse : uint8_t {
  // They are ordered.
  Barrier,
  OneThread,
  LaneOrder,
  Signal,
  UnseenSignal,
  OneWorker,
  RunsOnce,
  InitialisedOnce,
  FilledBefore,
  // They are kept apart.
  Atomic,
  CommonLock,
  WonRace,
  CallersLock,
  UnseenLock,
  CopyInAndOut,
  ThreadSafe,
  OppositeTests,
  OwnerTest,
  // They touch different places, for all that can be shown.
  OwnElements,
  IndexFromData,
  NoWitness,
  Pivot,
  ElementsStay,
  Sentinel,
  OrphanedLoop,
  SecondGuess,
};
using MaybeExcuse = std::optional<Excuse>;

struct ExcuseText {
  llvm::StringLiteral Name, Reason;
};

/// In the order of the enumeration.
llvm::ArrayRef<ExcuseText> allExcuses();
inline const ExcuseText &textOf(Excuse Which) {
  return allExcuses()[static_cast<size_t>(Which)];
}

} // namespace forkjoin

#endif // FORKJOIN_RACES_EXCUSES_H
