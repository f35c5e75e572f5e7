// What one translation unit does, as plain data with no pointer in it.
//
// Each function is a tree of nodes: structured control flow over loads, stores
// and calls, with library calls replaced by their roles. Ids are indices into
// the tables of the same FileFacts.

#ifndef FORKJOIN_FACTS_FACTS_H
#define FORKJOIN_FACTS_FACTS_H

#include "facts/Op.h"
#include "model/Role.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <string>
#include <vector>

namespace forkjoin {

using NodeId = uint32_t;
/// String 0 is empty.
using StringId = uint32_t;
/// Location 0 is nowhere.
using LocationId = uint32_t;
constexpr uint32_t NoId = ~0U;

struct Location {
  /// An index into FileFacts::Paths.
  uint32_t Path = 0;
  /// From 1; the column counts bytes.
  uint32_t Line = 0, Column = 0;
  uint32_t Offset = 0;
};

struct Node {
  int64_t Value = 0;
  StringId Name = 0;
  LocationId Where = 0;
  uint32_t FirstOperand = 0, NumOperands = 0;
  Op Kind = Op::Unknown;
  /// What this node is to the Library or Directive node above it.
  Slot Fills = Slot::Other;
  uint16_t Flags = 0;

  bool has(NodeFlag Flag) const { return Flags & Flag; }
};

enum FunctionFlag : uint32_t {
  /// A lambda or template instantiation, whose callers are all in sight.
  OnlyCalledHere = 1 << 0,
  /// Takes something that it may call.
  TakesCallable = 1 << 1,
  IsVirtual = 1 << 2,
  IsMain = 1 << 3,
  /// A coroutine whose body runs on pool workers.
  RunsOnWorker = 1 << 4,
  IsThreadSafe = 1 << 5,
  IsNonblocking = 1 << 6,
  IsNoexcept = 1 << 7,
  IsConstructor = 1 << 8,
  /// Defined outside the main file and inline, so many files may have it.
  IsHeaderInline = 1 << 9,
  /// Has a receiver.
  IsMethod = 1 << 10,
  IsLambda = 1 << 11,
  /// Belongs to the system or a modelled library, so no file has its body.
  IsLibrary = 1 << 12,
  IsInstantiation = 1 << 13,
  IsDestructor = 1 << 14,
  /// Only its own file or class can call it.
  IsPrivate = 1 << 15,
  /// Another file's definition replaces it.
  IsWeak = 1 << 16,
  /// An attribute or a guard among its parameters says that a lock is held.
  NeedsLock = 1 << 17,
  IsCallOperator = 1 << 18,
  /// Its result is an object or a pointer, and so may be a handle.
  ReturnsObject = 1 << 19,
};

/// Of what a reference refers to, if the parameter is one.
struct ParameterType {
  enum Flag : uint8_t {
    /// It can be called, or it points to an object that can.
    IsCallable = 1 << 0,
    /// To data. Any view counts.
    IsPointer = 1 << 1,
    IsReferenceWrapper = 1 << 2,
    IsArray = 1 << 3,
    /// Of any other class.
    IsObject = 1 << 4,
    IsInPack = 1 << 5,
    /// It is called with an index and then the number of a worker.
    WantsWorker = 1 << 6,
  };
  uint8_t Flags = 0;
  /// How many arguments it is called with.
  unsigned Arity = 0;
  /// Its call operators, unless its value says what it runs.
  std::vector<uint32_t> Calls;

  bool has(Flag Wanted) const { return Flags & Wanted; }
};

struct Function {
  /// Qualified, for messages.
  StringId Name = 0;
  /// The name that other files know it by; 0 if they cannot need it.
  StringId Key = 0;
  /// For a virtual method: its class, and the keys of all that it overrides.
  StringId Class = 0;
  std::vector<StringId> Overrides;
  LocationId Where = 0;
  /// The scheduler of a pool that is its parameter, or a member of its class.
  StringId PoolInReach = 0;
  /// A Block whose first NumParameters operands are Parameter nodes; NoId if
  /// the function is only declared.
  NodeId Body = NoId;
  uint32_t NumParameters = 0, NumVariables = 0;
  uint32_t Flags = 0;
  /// One for each parameter, if it has a body.
  std::vector<ParameterType> Takes;

  bool has(FunctionFlag Flag) const { return Flags & Flag; }
};

struct Global {
  StringId Name = 0;
  /// As Function::Key.
  StringId Key = 0;
  LocationId Where = 0;
};

/// A class with virtual methods, of which some code makes an object.
struct Class {
  StringId Key = 0;
  /// Nearest first.
  std::vector<StringId> Bases;
};

/// A member or a global whose attribute names its lock.
struct Guarded {
  /// As in a Field node; 0 for a global.
  StringId Class = 0;
  StringId Name = 0, Lock = 0;
  LocationId Where = 0;
};

/// A member or, with no class, a global.
struct Holder {
  StringId Class = 0, Name = 0;
};

/// The library that a call belongs to.
struct Runtime {
  StringId Name = 0, Scheduler = 0;
  bool Steals = false;
  std::array<StringId, NumWords> Words = {};
};

/// What a Library or Directive node means. See FunctionRow.
struct Meaning {
  Role Does = Role::None;
  WaitKind Blocks = WaitKind::None;
  OnDrop Dropped = OnDrop::Detaches;
  Success Succeeds = Success::Unknown;
  uint16_t Flags = 0;
  uint32_t Runtime = 0;

  bool has(MeaningFlag Flag) const { return Flags & Flag; }
  bool operator==(const Meaning &) const = default;
};

/// Replaces the text from Begin up to End.
struct Edit {
  LocationId Begin = 0, End = 0;
  StringId Text = 0;
};

/// A change that keeps behaviour, should a rule want it for the fork at Where.
struct Repair {
  enum Kind : uint8_t { RunLastInPlace, StopSharing, CaptureByCopy };
  Kind Does = RunLastInPlace;
  LocationId Where = 0;
  /// The variable, if any. For CaptureByCopy, Where is that of its capture.
  StringId Variable = 0;
  std::vector<Edit> Edits;
};

/// Something that keeps the checks from seeing the code as it was meant.
struct Problem {
  LocationId Where = 0;
  StringId Message = 0;
};

/// A row of one of the user's models.
struct RowUse {
  /// The row is known by its first name, and by its place among the others.
  StringId Library = 0, Name = 0;
  uint32_t Index = 0;
  bool HasMatched = false;
};

struct FileFacts {
  /// Absolute, the main file first. No other table holds a path.
  std::vector<std::string> Paths;
  std::vector<std::string> Strings;
  std::vector<Location> Locations;
  std::vector<Node> Nodes;
  std::vector<NodeId> Operands;
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Class> Classes;
  std::vector<Guarded> Guards;
  /// What would be a pool of one thread, were it used as a pool.
  std::vector<Holder> SingleThreaded;
  std::vector<Runtime> Runtimes;
  std::vector<Meaning> Meanings;
  std::vector<Repair> Repairs;
  std::vector<Problem> Problems;
  std::vector<RowUse> Rows;

  llvm::ArrayRef<NodeId> operandsOf(const Node &Parent) const {
    return llvm::ArrayRef(Operands).slice(Parent.FirstOperand,
                                          Parent.NumOperands);
  }
};

} // namespace forkjoin

#endif // FORKJOIN_FACTS_FACTS_H
