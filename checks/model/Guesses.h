// What a name suggests where no row or annotation says. A guess may only
// silence a warning, never cause one.

#ifndef FORKJOIN_MODEL_GUESSES_H
#define FORKJOIN_MODEL_GUESSES_H

#include "model/Role.h"
#include "llvm/ADT/StringRef.h"

namespace forkjoin::guess {

/// Whether an identifier has \p Word in it: "SpinLock" has "lock", but "Block"
/// has not.
bool hasWord(llvm::StringRef Identifier, llvm::StringRef Word);

/// As a pool called "io_pool" or "BackgroundQueue" is.
bool isForBlockingWork(llvm::StringRef Name);

/// As a member called "tid" or "thread_id" is.
bool isThreadNumber(llvm::StringRef Member);

/// What a method such as "try_lock" does; None for any other name.
Role roleOfLockMethod(llvm::StringRef Name);

/// What a class such as "defer_lock_t" asks of a guard's constructor.
enum class GuardTag : uint8_t { None, Defers, Adopts, Tries };
GuardTag guardTagOf(llvm::StringRef Class);

/// As "CHECK_EQ" and "THROW_IF_NOT" are.
bool isAssertionMacro(llvm::StringRef Macro);

// These take the qualified name of a function.

bool asksIfReady(llvm::StringRef Function);
bool isAssertion(llvm::StringRef Function);
bool setsTimeout(llvm::StringRef Function);
bool belongsToLogger(llvm::StringRef Function);
bool comparesForEquality(llvm::StringRef Function);
bool isGuardClass(llvm::StringRef Class);
/// As "single_thread" does.
bool asksForOneThread(llvm::StringRef Function);
/// As "AssertHeld" does.
bool assertsLockIsHeld(llvm::StringRef Function);
/// As "lock_table" does.
bool takesLock(llvm::StringRef Function);
/// A container's method that is right whatever the container holds by then.
bool toleratesStaleTest(llvm::StringRef Method);
/// As "flushLocked" and "put_nolock" do.
bool leavesLockingToCaller(llvm::StringRef Function);
/// As "init" and "destroy" do.
bool setsUpOrTearsDown(llvm::StringRef Function);
/// As "open" and "stop" do.
bool opensOrCloses(llvm::StringRef Function);

} // namespace forkjoin::guess

#endif // FORKJOIN_MODEL_GUESSES_H
