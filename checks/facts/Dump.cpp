#include "facts/Dump.h"
#include "model/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

constexpr const char *OpNames[] = {
    "Unknown",     "Constant", "Null",      "Local",    "Global",
    "ThreadLocal", "This",     "Allocate",  "Field",    "Element",
    "View",        "Size",     "Load",      "Peek",     "Member",
    "Object",      "Init",     "Function",  "Callable", "Bound",
    "Stream",      "Add",      "Subtract",  "Multiply", "Divide",
    "Remainder",   "BitAnd",   "Minimum",   "Maximum",  "Less",
    "Equal",       "Not",      "Parameter", "Declare",  "Store",
    "Update",      "Mutate",   "Free",      "Clobber",  "Call",
    "CallValue",   "Library",  "Directive", "Block",    "Scope",
    "If",          "Loop",     "Induction", "Switch",   "Case",
    "Try",         "Return",   "Break",     "Continue", "Goto",
    "Label",       "Throw",    "Exit"};
constexpr const char *SlotNames[] = {
    "Other",   "Subject",     "Pool",       "Body",        "Passed",
    "Combine", "Identity",    "First",      "Last",        "Step",
    "Grain",   "Concurrency", "Timeout",    "Construct",   "Setup",
    "Capture", "Finish",      "Counter",    "Test",        "Enabled",
    "Cutoff",  "DependsIn",   "DependsOut", "DependsInSet"};
constexpr const char *ConstructNames[] = {
    "Parallel", "Loop",     "Sections",  "Section",  "Single",     "Master",
    "Task",     "TaskLoop", "TaskGroup", "TaskWait", "Barrier",    "Critical",
    "Atomic",   "Ordered",  "Scope",     "Teams",    "Distribute", "Simd"};
constexpr const char *NodeFlagNames[] = {
    "IsFloating",     "Initialises", "ReturnsOld",  "IsPacked",
    "ByAddress",      "Dispatches",  "IsReference", "IsInteger",
    "IsRange",        "IsImplicit",  "NoWait",      "TestsLast",
    "StaticSchedule", "IsStatic",    "IsView",      "IsWider"};
constexpr const char *MeaningFlagNames[] = {
    "Deferred",         "AlsoWaits",     "Terminates",    "Deterministic",
    "IdentityUsedOnce", "SplitsToGrain", "ReturnsHandle", "Constructs",
    "ReturnsSubject",   "MakesPool",     "HasCommonPool", "IsGuessed",
    "Suspends",         "Dependent"};
constexpr const char *FunctionFlagNames[] = {
    "OnlyCalledHere", "TakesCallable",   "IsVirtual",      "IsMain",
    "RunsOnWorker",   "IsThreadSafe",    "IsNonblocking",  "IsNoexcept",
    "IsConstructor",  "IsHeaderInline",  "IsMethod",       "IsLambda",
    "IsLibrary",      "IsInstantiation", "IsDestructor",   "IsPrivate",
    "IsWeak",         "NeedsLock",       "IsCallOperator", "ReturnsObject"};
static_assert(1U << std::size(MeaningFlagNames) == 2 * Dependent);
static_assert(1U << std::size(FunctionFlagNames) == 2 * ReturnsObject);
static_assert(std::size(OpNames) == size_t(Op::Exit) + 1);
static_assert(std::size(SlotNames) == size_t(Slot::DependsInSet) + 1);
static_assert(std::size(ConstructNames) == size_t(Construct::Simd) + 1);

class Dumper {
public:
  Dumper(const FileFacts &Facts, llvm::raw_ostream &Out)
      : Facts(Facts), Out(Out) {}

  void file() {
    for (const Function &Each : Facts.Functions)
      function(Each);
    for (const Repair &Each : Facts.Repairs) {
      Out << "repair";
      name(Each.Variable);
      place(Each.Where);
      for (const Edit &Change : Each.Edits) {
        Out << "\n  edit";
        place(Change.Begin);
        place(Change.End);
        name(Change.Text);
      }
      Out << '\n';
    }
    for (const Problem &Each : Facts.Problems) {
      Out << "problem";
      name(Each.Message);
      place(Each.Where);
      Out << '\n';
    }
  }

private:
  void name(StringId Id) {
    if (Id)
      Out << " '" << Facts.Strings[Id] << "'";
  }

  void place(LocationId Id) {
    if (Id)
      Out << " @" << Facts.Locations[Id].Line << ':'
          << Facts.Locations[Id].Column;
  }

  void flags(unsigned Bits, llvm::ArrayRef<const char *> Names) {
    for (auto [Bit, Name] : llvm::enumerate(Names))
      if (Bits >> Bit & 1)
        Out << ' ' << Name;
  }

  void function(const Function &Shown) {
    Out << (Shown.Body == NoId ? "declared" : "function");
    name(Shown.Name);
    flags(Shown.Flags, FunctionFlagNames);
    if (Shown.Key)
      Out << " key";
    name(Shown.Key);
    place(Shown.Where);
    if (Shown.Body != NoId) {
      Out << "\n  ";
      tree(Facts.Nodes[Shown.Body], 1);
    }
    Out << '\n';
  }

  void value(const Node &Shown) {
    switch (Shown.Kind) {
    case Op::Constant:
      if (Shown.Fills == Slot::Construct)
        Out << ' ' << ConstructNames[Shown.Value];
      else
        Out << ' ' << Shown.Value;
      break;
    case Op::Local:
    case Op::Parameter:
    case Op::Declare:
      Out << " %" << Shown.Value;
      break;
    case Op::Global:
      return name(Facts.Globals[Shown.Value].Name);
    case Op::Function:
      name(Facts.Functions[Shown.Value].Name);
      return place(Facts.Functions[Shown.Value].Where);
    case Op::Update:
      Out << ' ' << OpNames[Shown.Value];
      break;
    case Op::Library:
      for (const Spelling<Role> &Each : RoleSpellings)
        if (Each.Value == Facts.Meanings[Shown.Value].Does)
          Out << ' ' << Each.Text;
      return flags(Facts.Meanings[Shown.Value].Flags, MeaningFlagNames);
    case Op::Load:
    case Op::Store:
      if (Shown.Value)
        Out << ' ' << Shown.Value;
      break;
    case Op::Element:
    case Op::Induction:
    case Op::Stream:
      Out << ' ' << Shown.Value;
      break;
    default:
      break;
    }
  }

  /// Pure values are short, and go on one line.
  bool fitsOnLine(const Node &Shown) const {
    return Shown.Kind <= Op::Not &&
           llvm::all_of(Facts.operandsOf(Shown),
                        [&](NodeId Id) { return fitsOnLine(Facts.Nodes[Id]); });
  }

  void tree(const Node &Shown, unsigned Depth) {
    if (Shown.Fills != Slot::Other)
      Out << SlotNames[llvm::to_underlying(Shown.Fills)] << ": ";
    Out << OpNames[llvm::to_underlying(Shown.Kind)];
    value(Shown);
    name(Shown.Name);
    flags(Shown.Flags, NodeFlagNames);
    place(Shown.Where);
    bool OnOneLine = fitsOnLine(Shown);
    for (auto [Index, Operand] : llvm::enumerate(Facts.operandsOf(Shown))) {
      if (OnOneLine)
        Out << (Index ? ", " : " [");
      else
        (Out << '\n').indent(2 * Depth + 2);
      tree(Facts.Nodes[Operand], Depth + 1);
    }
    if (OnOneLine && Shown.NumOperands)
      Out << ']';
  }

  const FileFacts &Facts;
  llvm::raw_ostream &Out;
};

} // namespace

void dumpFacts(const FileFacts &Facts, llvm::raw_ostream &Out) {
  Dumper(Facts, Out).file();
}

} // namespace forkjoin
