// Fills the tables of a FileFacts.

#ifndef FORKJOIN_EXTRACT_FACTSBUILDER_H
#define FORKJOIN_EXTRACT_FACTSBUILDER_H

#include "extract/Extract.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace forkjoin {

struct NodeParts {
  int64_t Value = 0;
  llvm::StringRef Name = {};
  clang::SourceLocation Where = {};
  unsigned Flags = 0;
};

/// Nodes start as drafts, which may be shared or thrown away. Only the tree
/// that is committed goes into the facts.
class FactsBuilder {
public:
  struct Draft : Node {
    clang::SourceLocation At;
  };

  explicit FactsBuilder(const clang::SourceManager &Sources);

  FileFacts &facts() { return Result.Facts; }
  Extraction take() { return std::move(Result); }

  /// The files that have a location so far, the main file first.
  auto files() const { return llvm::to_vector(llvm::make_first_range(Paths)); }

  StringId string(llvm::StringRef Text);
  LocationId location(clang::SourceLocation Where);
  uint32_t meaning(const Meaning &Meant);

  NodeId add(Op Kind, llvm::ArrayRef<NodeId> Operands, const NodeParts &Parts);
  /// A copy of a draft, with a slot and more flags.
  NodeId fill(Slot Fills, NodeId Id, unsigned Flags = 0);
  Draft draft(NodeId Id) const { return Drafts[Id]; }
  /// Valid until the next draft is added.
  llvm::ArrayRef<NodeId> operandsOf(NodeId Id) const {
    return llvm::ArrayRef(DraftOperands)
        .slice(Drafts[Id].FirstOperand, Drafts[Id].NumOperands);
  }
  /// Copies a tree into the facts, and forgets all drafts.
  NodeId commit(NodeId Root);

private:
  uint32_t path(clang::FileID File);
  NodeId copyTree(NodeId Id);

  const clang::SourceManager &Sources;
  Extraction Result;
  std::vector<Draft> Drafts;
  std::vector<NodeId> DraftOperands;
  llvm::StringMap<StringId> Strings;
  llvm::DenseMap<clang::SourceLocation, LocationId> Locations;
  llvm::MapVector<clang::FileID, uint32_t> Paths;
};

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_FACTSBUILDER_H
