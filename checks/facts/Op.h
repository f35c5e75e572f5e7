// The operations that facts are made of.

#ifndef FORKJOIN_FACTS_OP_H
#define FORKJOIN_FACTS_OP_H

#include <cstdint>

namespace forkjoin {

/// Operands are listed in brackets. An lvalue or a reference is its address.
enum class Op : uint8_t {
  // Values.
  /// [evaluated...] Nothing is known of the result. It has a location if it is
  /// a library call whose work grows with what it is given.
  Unknown,
  Constant,    ///< Value.
  Null,        ///< The null pointer.
  Local,       ///< The address of variable number Value.
  Global,      ///< The address of Globals[Value].
  ThreadLocal, ///< An address that no other thread has.
  This,
  Allocate, ///< A new address.
  /// [object] The address of its member Name. Value is the StringId of the key
  /// of the class that declares it, if any does.
  Field,
  Element, ///< [pointer, index] Elements have Value bytes.
  View,    ///< [pointer, length] A pointer that knows its length.
  Size,    ///< [view] Its length.
  /// [address] Reads memory: Value bytes, or one element if that is 0.
  Load,
  Peek,   ///< [address] Its value, where reading cannot be a race.
  Member, ///< [value] Its member Name.
  /// [value...] Each operand is the Init of a member. A closure runs
  /// Functions[Value - 1].
  Object,
  Init,     ///< [value] The member Name of an Object. Value as in Field.
  Function, ///< Functions[Value].
  /// [object, Function...] Something to call, and the overloads that may run.
  Callable,
  Bound,  ///< [callable, argument...] A placeholder is a Constant in Counter.
  Stream, ///< [stream] Returns it, and notes that it is a StreamKind Value.

  // Integer arithmetic. Add and Subtract also take two pointers.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  BitAnd,
  Minimum,
  Maximum,
  Less,
  Equal,
  Not,

  // Effects.
  Parameter, ///< Variable number Value, called Name.
  /// [initial value or Block, destructor?] Variable number Value, called Name,
  /// lives until the enclosing Scope ends.
  Declare,
  Store, ///< [address, value] Returns the address. Value as in Load.
  /// [address, operand, Constant?] Applies the arithmetic Op in Value. A
  /// pointer steps by elements of so many bytes.
  Update,
  /// [address, argument...] The call Name changes the whole object. Value holds
  /// Mutation flags.
  Mutate,
  Free,      ///< [pointer] Ends the life of an object on the heap.
  Clobber,   ///< [address] Unknown code may have changed or kept it.
  Call,      ///< [receiver or Null, argument...] Of Functions[Value].
  CallValue, ///< [callable, argument...]
  Library,   ///< [operand...] Meanings[Value]; each operand fills a Slot.
  Directive, ///< [operand...] The same, for the OpenMP construct Construct.

  // Control.
  Block, ///< [step...] Returns the last.
  Scope, ///< [step...] A Block that ends the variables declared in it.
  If,    ///< [condition, then, else] Returns the value of the branch taken.
  /// [condition, body, increment, Induction...]
  Loop,
  Induction, ///< [address, step] Pointers step by elements of Value bytes.
  Switch,    ///< [value, Case...]
  Case,      ///< [condition, body] One run of statements up to a break.
  Try,       ///< [body, handler...] Name lists the types caught.
  Return,    ///< [value?]
  Break,
  Continue,
  Goto,
  Label,
  Throw, ///< Name lists the thrown type and its bases.
  Exit,  ///< A call that does not return.
};

enum class Slot : uint8_t {
  Other,
  Subject,
  Pool,
  Body,
  /// An argument for the body. In a Call, a const reference for code elsewhere.
  Passed,
  /// For a directive: a Block that declares the two operands and leaves the
  /// result in the first.
  Combine,
  Identity,
  First,
  Last,
  Step,
  Grain,
  Concurrency,
  Timeout,
  // OpenMP.
  Construct, ///< A Constant that holds the Construct.
  Setup,     ///< Declares a private copy; for a library, makes one of the body.
  Capture,   ///< Copies a value for a task, before it starts.
  Finish,    ///< Runs as the construct ends, under mutual exclusion. For a
             ///< library, the address of a result.
  Counter,   ///< The address of a loop's variable, with First, Test and Step.
             ///< The Step's Value is as an Induction's.
  Test,
  Enabled, ///< The construct is serial unless this holds.
  Cutoff,  ///< A final clause.
  DependsIn,
  DependsOut,   ///< Null stands for any storage.
  DependsInSet, ///< Orders it with all tasks but those of the same set.
};

enum class Construct : uint8_t {
  Parallel,
  Loop,
  Sections,
  Section,
  Single,
  Master,
  Task,
  TaskLoop,
  TaskGroup,
  TaskWait,
  Barrier,
  Critical,
  Atomic,
  /// With no Body, it waits for an earlier iteration or, with NoWait, lets the
  /// later ones go on.
  Ordered,
  Scope,
  Teams,
  /// Its Body is a parallel loop, whose iterations the teams share out too.
  Distribute,
  /// Its Body has a serial loop. Grain is the safe length, and each Passed is a
  /// variable that a lane has a copy of.
  Simd,
};

/// What a change to a container does.
enum Mutation : uint8_t {
  MayMoveElements = 1 << 0,
  ReservesRoom = 1 << 1,
  AddsElements = 1 << 2,
  DestroysElements = 1 << 3,
  /// It happens only if the container is known to be a fresh copy.
  Unshares = 1 << 4,
  /// It happens only if the second operand is not yet a key.
  AddsKey = 1 << 5,
};

enum class StreamKind : uint8_t { Unknown, File, String, Console };

enum NodeFlag : uint16_t {
  /// Store, Update, Load, Identity: the value is floating-point.
  IsFloating = 1 << 0,
  /// If: an assertion's macro wrote it.
  Asserts = IsFloating,
  /// Store, Declare: sets up an object that nobody else can see yet.
  Initialises = 1 << 1,
  /// Update: returns the old value, not the address. Load: moves it out.
  ReturnsOld = 1 << 2,
  /// The subject of a library call is an xvalue.
  IsMovedFrom = ReturnsOld,
  /// Store, Update, Load: a bit that shares its word with others.
  IsPacked = 1 << 3,
  /// Callable: the operand is the object's address, not a copy of it. Passed:
  /// the operand is a copy, which a reference parameter would bind to.
  ByAddress = 1 << 4,
  /// Call: may reach an override.
  Dispatches = 1 << 5,
  /// Parameter, Declare.
  IsReference = 1 << 6,
  IsInteger = 1 << 7,
  IsRange = 1 << 8,
  /// Passed: a copy of an object, as opposed to a pointer or a number.
  IsObject = IsRange,
  /// Declare: a temporary. Library, If: made by a destructor.
  IsImplicit = 1 << 9,
  /// Directive: no barrier at its end. Library: the result is not used.
  NoWait = 1 << 10,
  /// Loop: the body runs before the first test.
  TestsLast = 1 << 11,
  /// Directive: iterations go to threads in a fixed way.
  StaticSchedule = 1 << 12,
  /// Declare, Library: the object is a static local, made once.
  IsStatic = 1 << 13,
  /// Passed: a std::ref, or another view that stands for a reference.
  IsView = 1 << 14,
  /// Combine: takes or returns a wider type than the identity has.
  IsWider = 1 << 15,
  /// Body: it makes no use of the partial result that it is given.
  DropsPartial = IsWider,
  /// Body: it takes an index and then the number of its worker.
  TakesWorker = IsStatic,
  /// Parameter: it ends a range that the one before it begins.
  EndsSpan = IsWider,
};

enum MeaningFlag : uint16_t {
  Deferred = 1 << 0,
  AlsoWaits = 1 << 1,
  Terminates = 1 << 2,
  Deterministic = 1 << 3,
  IdentityUsedOnce = 1 << 4,
  SplitsToGrain = 1 << 5,
  /// The result is the handle of the task.
  ReturnsHandle = 1 << 6,
  /// The subject is being constructed, and the handle goes into it.
  Constructs = 1 << 7,
  ReturnsSubject = 1 << 8,
  /// Constructs a pool. The role is None.
  MakesPool = 1 << 9,
  /// Runs on the process-wide pool, unless the caller is in another.
  HasCommonPool = 1 << 10,
  /// A lock or an atomic by its name alone, which may only silence a warning.
  IsGuessed = 1 << 11,
  /// A co_await, which joins and keeps no thread waiting.
  Suspends = 1 << 12,
  /// The operands in DependsIn are all the tasks that it waits for.
  Dependent = 1 << 13,
};

/// Member names that no source code can have.
namespace member {
/// A container's or an array's elements.
inline constexpr const char *Elements = "[]";
inline constexpr const char *Size = "#size";
/// Points to the elements that the copies of a handle share.
inline constexpr const char *Shared = "#shared";
/// Follows the name of a bit-field or of a union's member, before the name of
/// its memory location.
inline constexpr char BitRun = ':';
/// 1 while a copy-on-write container shares its elements with its source.
inline constexpr const char *IsCopy = "#copy";
/// The class that an object was made as.
inline constexpr const char *Type = "#type";
/// A Range's parts. A range of several dimensions has no Begin or End.
inline constexpr const char *Begin = "#begin";
inline constexpr const char *End = "#end";
inline constexpr const char *Grain = "#grain";
inline constexpr const char *Dimensions[] = {"pages", "rows", "cols"};
/// A lock guard's mutex, and whether it holds it.
inline constexpr const char *Mutex = "#0";
inline constexpr const char *Owns = "#owns";
} // namespace member

/// The names of the Unknown nodes that the analysis tells apart.
namespace pure {
/// A floating constant that is not whole.
inline constexpr const char *Fraction = "#fraction";
/// The end of a container with keys, which is at none of them.
inline constexpr const char *End = "#end";
/// A key that is made of its operands.
inline constexpr const char *Key = "#key";
inline constexpr const char *Truncation = "#truncate";
inline constexpr const char *FloatingQuotient = "#quotient";
} // namespace pure

} // namespace forkjoin

#endif // FORKJOIN_FACTS_OP_H
