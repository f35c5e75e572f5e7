#include "extract/FactsBuilder.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace forkjoin {

template <typename T>
static uint32_t indexAdding(std::vector<T> &Table, const T &Entry) {
  uint32_t Index = llvm::find(Table, Entry) - Table.begin();
  if (Index == Table.size())
    Table.push_back(Entry);
  return Index;
}

FactsBuilder::FactsBuilder(const SourceManager &Sources) : Sources(Sources) {
  facts().Strings.emplace_back();
  facts().Locations.emplace_back();
  facts().Runtimes.emplace_back();
  Result.Locations.emplace_back();
  path(Sources.getMainFileID());
}

StringId FactsBuilder::string(StringRef Text) {
  if (Text.empty())
    return 0;
  auto [Entry, IsNew] = Strings.try_emplace(Text, facts().Strings.size());
  if (IsNew)
    facts().Strings.push_back(Text.str());
  return Entry->second;
}

uint32_t FactsBuilder::path(FileID File) {
  auto [Entry, IsNew] = Paths.try_emplace(File, NoId);
  if (!IsNew)
    return Entry->second;
  if (OptionalFileEntryRef Found = Sources.getFileEntryRefForID(File)) {
    SmallString<256> Path = Found->getName();
    // After a symbolic link, ".." is not the folder that the name suggests.
    if (Path.str().contains("..")) {
      Path = Sources.getFileManager().getCanonicalName(Found->getDir());
      llvm::sys::path::append(Path,
                              llvm::sys::path::filename(Found->getName()));
    }
    Sources.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Entry->second = indexAdding(facts().Paths, std::string(Path));
  }
  return Entry->second;
}

/// clang-tidy finds such a comment only from a location inside the expansion.
static bool hasNoLintInMacro(SourceLocation Where,
                             const SourceManager &Sources) {
  for (; Where.isMacroID();
       Where = Sources.getImmediateExpansionRange(Where).getBegin()) {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Where);
    const StringRef Text = Sources.getBufferData(File);
    const size_t Line = Text.rfind('\n', Offset);
    const size_t LineBefore =
        Line == StringRef::npos ? 0 : Text.rfind('\n', Line) + 1;
    if (Text.slice(LineBefore, Text.find('\n', Offset)).contains("NOLINT"))
      return true;
  }
  return false;
}

LocationId FactsBuilder::location(SourceLocation Where) {
  if (Where.isInvalid())
    return 0;
  if (!hasNoLintInMacro(Where, Sources))
    Where = Sources.getFileLoc(Where);
  auto [Entry, IsNew] = Locations.try_emplace(Where, 0);
  if (!IsNew)
    return Entry->second;
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Where));
  uint32_t Path = path(File);
  if (Path == NoId)
    return 0;
  Entry->second = facts().Locations.size();
  facts().Locations.push_back({Path, Sources.getLineNumber(File, Offset),
                               Sources.getColumnNumber(File, Offset), Offset});
  Result.Locations.push_back(Where);
  return Entry->second;
}

uint32_t FactsBuilder::meaning(const Meaning &Meant) {
  return indexAdding(facts().Meanings, Meant);
}

NodeId FactsBuilder::add(Op Kind, ArrayRef<NodeId> Operands,
                         const NodeParts &Parts) {
  Draft &Added = Drafts.emplace_back();
  Added.Kind = Kind;
  Added.Value = Parts.Value;
  Added.Name = string(Parts.Name);
  Added.At = Parts.Where;
  Added.Flags = Parts.Flags;
  Added.FirstOperand = DraftOperands.size();
  Added.NumOperands = Operands.size();
  llvm::append_range(DraftOperands, Operands);
  return Drafts.size() - 1;
}

NodeId FactsBuilder::fill(Slot Fills, NodeId Id, unsigned Flags) {
  Draft Copy = Drafts[Id];
  Copy.Fills = Fills;
  Copy.Flags |= Flags;
  Drafts.push_back(Copy);
  return Drafts.size() - 1;
}

NodeId FactsBuilder::copyTree(NodeId Id) {
  Node Copy = Drafts[Id];
  Copy.Where = location(Drafts[Id].At);
  Copy.FirstOperand = facts().Operands.size();
  facts().Operands.resize(Copy.FirstOperand + Copy.NumOperands);
  for (auto [Index, Operand] : llvm::enumerate(operandsOf(Id))) {
    NodeId Copied = copyTree(Operand);
    facts().Operands[Copy.FirstOperand + Index] = Copied;
  }
  facts().Nodes.push_back(Copy);
  return facts().Nodes.size() - 1;
}

NodeId FactsBuilder::commit(NodeId Root) {
  NodeId Committed = copyTree(Root);
  Drafts.clear();
  DraftOperands.clear();
  return Committed;
}

} // namespace forkjoin
