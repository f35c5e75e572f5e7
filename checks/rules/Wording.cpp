#include "rules/Wording.h"
#include "symbolic/AccessPath.h"
#include "llvm/ADT/Twine.h"

namespace forkjoin {

std::string quoted(llvm::StringRef Name) { return ("'" + Name + "'").str(); }

std::string objectAt(TermRef Address, llvm::StringRef Unnamed) {
  const std::string Name = Address ? nameOf(Address) : "";
  return Name.empty() ? Unnamed.str() : quoted(llvm::StringRef(Name));
}

std::string calleeOf(const Scope &Call) {
  return Call.Name.ends_with("(lambda)") ? "the lambda" : quoted(Call.Name);
}

llvm::StringRef kindOf(const Task &Started) {
  if (Started.isLoop() && Started.Means.Does != Role::Fork)
    return "parallel loop";
  if (Started.Kind == TaskKind::Team)
    return "parallel region";
  if (Started.IsCoroutine)
    return "coroutine";
  return Started.ownsThread() ? "thread" : "task";
}

std::string advice(llvm::StringRef Lead, const Task &Started, Word Wanted) {
  return Started.word(Wanted).empty()
             ? ""
             : Lead.str() + quoted(Started.word(Wanted));
}

} // namespace forkjoin
