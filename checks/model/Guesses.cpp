#include "model/Guesses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace forkjoin::guess {

static StringRef unqualified(StringRef Function) {
  const auto [Around, Own] = Function.rsplit("::");
  return Own.empty() ? Around : Own;
}

static bool hasAnyWord(StringRef Function, llvm::ArrayRef<StringRef> Words) {
  return llvm::any_of(Words, [&](StringRef Word) {
    return hasWord(unqualified(Function), Word);
  });
}

bool hasWord(StringRef Identifier, StringRef Word) {
  for (size_t At = Identifier.find_insensitive(Word); At != StringRef::npos;
       At = Identifier.find_insensitive(Word, At + 1))
    if (At == 0 || Identifier[At - 1] == '_' ||
        (llvm::isUpper(Identifier[At]) &&
         llvm::isLower(Identifier[At + Word.size() - 1])))
      return true;
  return false;
}

bool isForBlockingWork(StringRef Name) {
  return llvm::any_of(llvm::split(Name, "::"), [](StringRef Part) {
    return hasWord(Part, "io") || Part.contains("IO") ||
           hasWord(Part, "blocking") || hasWord(Part, "background");
  });
}

bool isThreadNumber(StringRef Member) {
  return llvm::any_of(llvm::split(Member, '_'), [](StringRef Word) {
    return Word.equals_insensitive("tid") || Word == "id" || Word == "rank" ||
           Word.ends_with("Id");
  });
}

bool isGuardClass(StringRef Class) {
  return hasAnyWord(Class, {"lock", "guard", "autolock"});
}

bool asksForOneThread(StringRef Function) {
  return hasAnyWord(Function, {"single"}) && hasAnyWord(Function, {"thread"});
}

Role roleOfLockMethod(StringRef Name) {
  return llvm::StringSwitch<Role>(Name)
      .CaseLower("lock", Role::Lock)
      .CaseLower("acquire", Role::Lock)
      .CaseLower("lock_shared", Role::LockShared)
      .CaseLower("try_lock", Role::TryLock)
      .CaseLower("trylock", Role::TryLock)
      .CaseLower("try_acquire", Role::TryLock)
      .CaseLower("try_lock_shared", Role::TryLockShared)
      .CaseLower("unlock", Role::Unlock)
      .CaseLower("unlock_shared", Role::Unlock)
      .CaseLower("release", Role::Unlock)
      .Default(Role::None);
}

GuardTag guardTagOf(StringRef Class) {
  return llvm::StringSwitch<GuardTag>(Class)
      .Case("defer_lock_t", GuardTag::Defers)
      .Case("adopt_lock_t", GuardTag::Adopts)
      .Case("try_to_lock_t", GuardTag::Tries)
      .Default(GuardTag::None);
}

bool isAssertionMacro(StringRef Macro) {
  return hasAnyWord(Macro, {"assert", "check", "dcheck", "ensure", "expect",
                            "require", "verify", "invariant", "precondition",
                            "if_not", "unless"});
}

bool isAssertion(StringRef Function) {
  return hasAnyWord(Function, {"assert"});
}

bool asksIfReady(StringRef Function) {
  return hasAnyWord(Function, {"ready", "finished", "done"});
}

bool setsTimeout(StringRef Function) {
  return hasAnyWord(Function, {"timeout"});
}

bool belongsToLogger(StringRef Function) {
  return Function.rsplit("::").first.ends_with_insensitive("logger");
}

bool comparesForEquality(StringRef Function) {
  return Function.ends_with("operator==") || Function == "pthread_equal";
}

bool assertsLockIsHeld(StringRef Function) {
  return hasAnyWord(Function, {"assert", "check", "is", "verify"}) &&
         hasAnyWord(Function, {"held", "locked", "owned", "owner"});
}

bool takesLock(StringRef Function) {
  return hasAnyWord(Function, {"lock", "acquire"}) &&
         !hasAnyWord(Function, {"locked", "unlock", "release", "init"});
}

bool toleratesStaleTest(StringRef Method) {
  return llvm::is_contained<std::initializer_list<StringRef>>(
      {"emplace", "try_emplace", "insert", "erase", "remove", "swap", "clear"},
      unqualified(Method));
}

bool leavesLockingToCaller(StringRef Function) {
  return hasAnyWord(Function,
                    {"locked", "unlocked", "nolock", "no_lock", "unsafe",
                     "withoutlock", "without_lock", "withlock", "with_lock",
                     "underlock", "under_lock", "held", "unsynchronized"});
}

bool setsUpOrTearsDown(StringRef Function) {
  return hasAnyWord(Function, {"init", "setup", "set_up", "configure", "deinit",
                               "uninit", "teardown", "tear_down", "cleanup",
                               "destroy", "finalize", "finalise", "dispose"});
}

bool opensOrCloses(StringRef Function) {
  return hasAnyWord(Function,
                    {"open", "close", "start", "stop", "shutdown", "recover"});
}

} // namespace forkjoin::guess
