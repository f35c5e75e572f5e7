// Hashes all that a trace can learn of the program.
//
// Whatever a trace asks of Program or CallGraph must be hashed here, and each
// function that it can reach must be a neighbour here. Otherwise a cached
// result outlives the code that it was made from.

#ifndef FORKJOIN_INCREMENTAL_DEPENDENCIES_H
#define FORKJOIN_INCREMENTAL_DEPENDENCIES_H

#include "incremental/Digest.h"
#include "summary/CallGraph.h"
#include <unordered_map>

namespace forkjoin {

/// Works out only what it is asked for. Not thread-safe.
class Dependencies {
public:
  /// \p Units has a digest of each unit's facts and settings.
  Dependencies(const CallGraph &Graph, llvm::ArrayRef<uint64_t> Units);

  /// Of all the code that \p Root may reach.
  uint64_t below(FunctionId Root);

  /// Public for the walk that finds recursions.
  struct Vertex {
    Dependencies *Owner = nullptr;
    FunctionId Id;
    /// Of the function, and of what its neighbours show from outside.
    uint64_t Around = 0;
    /// Empty once the digests below are known.
    std::vector<Vertex *> Neighbours = {};
    uint64_t Below = 0;
    /// A summary depends on which components come before its own. That follows
    /// from the code below it, unless a call there leads to a later one.
    uint64_t Order = 0;
    bool Climbs = false;
    bool IsRead = false, IsDone = false;
  };
  Vertex &read(Vertex &Wanted);

private:
  /// The bodies that naming a function may lead to, and a digest of those.
  struct Link {
    Functions Bodies;
    uint64_t Sum = 0;
  };

  Vertex &vertexOf(FunctionId Id);
  uint64_t outsideOf(FunctionId Id);
  const Link &linkOf(FunctionId Named);
  Functions calledFor(FunctionId Id, const PoolEntry &Entry) const;
  void finish(llvm::ArrayRef<Vertex *> Cycle);

  const CallGraph &Graph;
  const Program &Linked;
  llvm::ArrayRef<uint64_t> Units;
  /// The components of the functions that are too heavy to follow, sorted.
  std::vector<uint32_t> Heavy;
  /// Of the pools that have one thread.
  uint64_t SingleThreaded = 0;
  std::unordered_map<uint64_t, Vertex> Vertices;
  std::unordered_map<uint64_t, Link> Links;
  llvm::DenseMap<uint64_t, uint64_t> Outsides;
};

} // namespace forkjoin

#endif // FORKJOIN_INCREMENTAL_DEPENDENCIES_H
