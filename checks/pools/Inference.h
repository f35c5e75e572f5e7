// Matches what functions store with what threads call.

#ifndef FORKJOIN_POOLS_INFERENCE_H
#define FORKJOIN_POOLS_INFERENCE_H

#include "pools/Workers.h"
#include "llvm/ADT/StringMap.h"

namespace forkjoin {

class Inference {
public:
  Inference(const Program &Linked, CallersOf Callers, Pools &Out)
      : Linked(Linked), Callers(Callers), Flows(Linked), Out(Out) {}

  void run();

private:
  /// A site, of a thread.
  struct Outlet {
    const pools::Worker *Thread;
    const pools::WorkSite *Site;
  };
  /// A store whose value comes out at a site.
  struct Link : Outlet {
    const pools::Handover *Store;
  };
  enum class Layer : uint8_t {
    Unrelated,
    /// It stores work, but is not enough of a pool to be called as one.
    Helper,
    Entry,
    /// It is followed down to an entry.
    Wrapper,
  };

  const pools::Conduct &conductOf(FunctionId Id);
  void indexSites();
  std::vector<FunctionId> functionsNearSites();
  std::vector<Link> linksOf(const pools::Conduct &Does) const;
  bool feeds(const pools::Handover &Store, const pools::WorkSite &Site) const;
  bool mayFeed(FunctionId Id, const Outlet &To) const;
  bool startsThreadsOf(FunctionId Id, const pools::Worker &Thread);
  /// Whether \p Inner is in the class of \p Method, or in one inside that.
  bool isInClassOf(FunctionId Inner, FunctionId Method) const;
  InferredPool &poolOf(const pools::Worker &Thread);
  std::optional<PoolEntry> entryFor(FunctionId Id, llvm::ArrayRef<Link> Links);
  Layer layerOf(FunctionId Id);
  void findJoins(llvm::ArrayRef<FunctionId> Near);
  void explainSites(llvm::ArrayRef<FunctionId> Near);

  const Program &Linked;
  CallersOf Callers;
  pools::DataFlow Flows;
  Pools &Out;

  std::vector<pools::Worker> Workers;
  llvm::DenseMap<pools::MemberId, llvm::SmallVector<Outlet, 1>> Outlets;
  llvm::DenseMap<uint64_t, Layer> Layers;
  std::map<SourcePoint, InferredPool *> PoolAt;
  /// Each worker, with the scopes of its entries.
  llvm::DenseSet<std::pair<const pools::Worker *, llvm::StringRef>> Served;
  /// The classes that have entries.
  llvm::StringMap<llvm::SmallVector<InferredPool *, 1>> Classes;
};

} // namespace forkjoin

#endif // FORKJOIN_POOLS_INFERENCE_H
