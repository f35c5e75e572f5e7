// Leaving a stretch of code early, and meeting the other paths again.

#ifndef FORKJOIN_TRACE_JUMPS_H
#define FORKJOIN_TRACE_JUMPS_H

#include "trace/Part.h"

namespace forkjoin {

class Jumps : Part {
public:
  using Part::Part;

  /// Runs the steps in turn. A label may bring a dead path back to life.
  TermRef evalBlock(const Node &Step);
  void evalJump(const Node &Step);

  Target newTarget();
  /// \p FirstLost is the mark from before the first jump.
  void arrive(const Target &At, size_t FirstLost);

  /// What a branch that jumped away had written.
  struct LostWrites {
    Memory::Mark From;
    llvm::SmallSetVector<TermRef, 8> Addresses;
  };
  void noteLost(Memory::Mark From, llvm::SmallSetVector<TermRef, 8> Addresses) {
    Lost.push_back({From, std::move(Addresses)});
  }
  size_t mark() const { return Lost.size(); }
  llvm::ArrayRef<LostWrites> lostSince(size_t Mark) const {
    return llvm::ArrayRef(Lost).drop_front(Mark);
  }
  void forget(size_t Mark) { Lost.resize(Mark); }

private:
  void jump(Target *To, Place Where, TermRef Result = nullptr);
  void evalReturn(const Node &Step);
  void evalLabel();

  std::vector<LostWrites> Lost;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_JUMPS_H
