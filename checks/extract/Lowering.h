// Lowers one function's body to a tree of nodes. See docs/facts.md.

#ifndef FORKJOIN_EXTRACT_LOWERING_H
#define FORKJOIN_EXTRACT_LOWERING_H

#include "extract/Symbols.h"
#include "extract/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang {
class OMPExecutableDirective;
} // namespace clang

namespace forkjoin {

/// In the Name of a Try.
inline constexpr const char *CatchesAll = "...";

/// What the functions of one file share.
struct FileState {
  FileState(clang::ASTContext &Context, const Model &Libraries)
      : Context(Context), Out(Context.getSourceManager()),
        Known(Context, Libraries, Out), Names(Context, Known, Out) {}

  clang::ASTContext &Context;
  FactsBuilder Out;
  Catalog Known;
  Symbols Names;
  /// Declarations inside function bodies, which may hold more roots.
  std::vector<const clang::Decl *> LocalDeclarations;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> HasParts;
};

class Lowering {
public:
  Lowering(FileState &File, const clang::FunctionDecl &Definition)
      : File(File), Context(File.Context), Out(File.Out), Known(File.Known),
        Definition(Definition) {}

  void lowerInto(uint32_t FunctionIndex);

private:
  using Expr = clang::Expr;
  using QualType = clang::QualType;
  using SourceLocation = clang::SourceLocation;
  using Nodes = llvm::SmallVector<NodeId, 8>;

  /// An initialiser: a value to store, or the effects that make it in place.
  struct Made {
    NodeId Node;
    bool InPlace = false;
  };
  /// A pointer to the first element, and how many there are.
  struct Extent {
    NodeId First, Count;
  };
  /// A variable, and what one iteration adds to it.
  struct Stride {
    const Expr *Variable;
    /// Null for 1.
    const Expr *Amount;
    bool Down;
  };
  struct LibraryCall;
  struct Region;

  // Nodes.cpp: small trees.
  NodeId node(Op Kind, llvm::ArrayRef<NodeId> Operands = {},
              const NodeParts &Parts = {}) {
    return Out.add(Kind, Operands, Parts);
  }
  Op kindOf(NodeId Id) const { return Out.draft(Id).Kind; }
  NodeId unknown() { return node(Op::Unknown); }
  NodeId nothing() { return node(Op::Block); }
  NodeId constant(int64_t Value, unsigned Flags = 0);
  NodeId peek(NodeId Address) { return node(Op::Peek, Address); }
  NodeId field(NodeId Address, llvm::StringRef Name, SourceLocation Where = {});
  NodeId field(NodeId Address, const clang::FieldDecl &Member,
               SourceLocation Where);
  NodeId element(NodeId Pointer, NodeId Index, QualType Element);
  NodeId elementAt(NodeId Container, NodeId Index, QualType Element);
  /// An element that lies no fixed distance from the others.
  NodeId keyedElement(NodeId Container, NodeId Key);
  NodeId negated(NodeId Value);
  NodeId setUp(NodeId Address, NodeId Value, SourceLocation Where = {});
  NodeId sequence(llvm::ArrayRef<NodeId> Before, NodeId Result);
  NodeId library(const Meaning &Meant, llvm::ArrayRef<NodeId> Operands,
                 NodeParts Parts);
  NodeId newLocal();
  NodeId declare(NodeId Local, Made Initial, NodeId Destructor,
                 NodeParts Parts);
  /// The address of a temporary that holds \p Value.
  NodeId spill(NodeId Value);
  /// A node for \p Value that can be used twice.
  NodeId reusable(NodeId Value, Nodes &Before);
  /// The same, for a value that must outlast a change to its source.
  NodeId kept(NodeId Value, Nodes &Before);
  /// Evaluates \p E now. Until Prepared is restored, lowering it gives that.
  NodeId prepare(const Expr *E, Nodes &Before);
  bool hasNoEffect(NodeId Id) const;
  bool isFresh(NodeId Id) const;
  bool leaves(NodeId Id) const;

  // Parameters.cpp
  bool endsSpan(const clang::ParmVarDecl &End) const;
  ParameterType typeOf(const clang::ParmVarDecl &Parameter);

  // Functions.cpp
  void bindParameters(Nodes &Body);
  void bindCaptures(const clang::CXXRecordDecl &Closure);
  void initialiseMembers(const clang::CXXConstructorDecl &Made, Nodes &Body);
  NodeId closure(const clang::LambdaExpr &Lambda);
  bool isTooDeep(const clang::Stmt &At);

  // Variables.cpp
  unsigned flagsOfVariable(QualType Type);
  NodeId bindLocal(const clang::ValueDecl &Variable, bool IsReference);
  NodeId variable(const clang::ValueDecl &Variable);
  NodeId reference(const clang::DeclRefExpr &Use);
  NodeId structuredBinding(const clang::BindingDecl &Binding);
  NodeId declaration(const clang::VarDecl &Variable);
  NodeId staticLocal(const clang::VarDecl &Variable);
  NodeId temporary(const Expr *Initial, bool IsExtended);

  // Statements.cpp
  NodeId statement(const clang::Stmt *S);
  NodeId scoped(const clang::Stmt *S);
  NodeId fullExpression(llvm::function_ref<NodeId()> Lower);
  NodeId condition(const Expr *Test, const clang::VarDecl *Variable);
  NodeId discarded(const Expr *E);
  NodeId block(const clang::CompoundStmt &S);
  NodeId declarations(const clang::DeclStmt &S);
  NodeId ifStatement(const clang::IfStmt &S);
  NodeId switchStatement(const clang::SwitchStmt &S);
  NodeId tryStatement(const clang::CXXTryStmt &S);
  NodeId returnStatement(const Expr *Result, SourceLocation Where);
  NodeId throwExpression(const clang::CXXThrowExpr &E);
  std::string exceptionName(QualType Type);

  // Loops.cpp
  std::optional<Stride> strideOf(const Expr *Increment);
  NodeId stepOf(const Stride &Each);
  int64_t stepSize(QualType Type);
  NodeId forLoop(const clang::ForStmt &S);
  NodeId rangeLoop(const clang::CXXForRangeStmt &S);
  Extent enterRange(const clang::CXXForRangeStmt &S, Nodes &Before);
  NodeId rangeIteration(const clang::CXXForRangeStmt &S, NodeId First,
                        NodeId Counter);
  /// NoId if \p Body gives that for an element's address.
  NodeId forEachElement(Extent Whole, QualType Element, SourceLocation Where,
                        llvm::function_ref<NodeId(NodeId)> Body);

  // Expressions.cpp
  /// The address of a glvalue, the value of a prvalue.
  NodeId lower(const Expr *E);
  NodeId valueOf(const Expr *E);
  NodeId addressOf(const Expr *E);
  /// The address of \p E, or the one that it holds if it is a pointer.
  NodeId objectOf(const Expr *E);
  NodeId load(NodeId Address, const Expr *Source, unsigned Flags = 0);
  NodeId folded(const Expr *E);
  NodeId narrowed(NodeId Value, QualType From, QualType To);
  NodeId conversion(const clang::CastExpr &E);
  NodeId withStreamKind(NodeId Stream, QualType Type);
  NodeId memberAccess(const clang::MemberExpr &E);
  NodeId fieldOf(NodeId Object, const clang::FieldDecl &Field,
                 SourceLocation Where = {});
  NodeId opaqueExpression(const Expr &E);

  // Operators.cpp
  NodeId unary(const clang::UnaryOperator &E);
  NodeId binary(const clang::BinaryOperator &E);
  NodeId arithmetic(clang::BinaryOperatorKind Kind, NodeId Left, NodeId Right,
                    unsigned Flags);
  NodeId conditional(const clang::AbstractConditionalOperator &E);
  unsigned accessFlags(const Expr *Target);
  int64_t accessWidth(const Expr *Target);
  NodeId store(const Expr *Target, NodeId Value, const Expr &Whole);
  NodeId update(const Expr *Target, Op Kind, NodeId Operand, unsigned Flags);
  NodeId atomicBuiltin(const clang::AtomicExpr &E);

  // Objects.cpp
  Made make(const Expr *Initial, NodeId Address);
  NodeId initialise(NodeId Address, Made Initial, SourceLocation Where);
  NodeId madeValue(const Expr *Initial);
  Made construct(const CallSite &Site, NodeId Address);
  NodeId constructEach(const clang::CXXConstructExpr &E, Extent Whole,
                       QualType Element);
  Made sharedCopy(const CallSite &Site, NodeId Address);
  NodeId libraryObject(const CallSite &Site);
  NodeId initialSize(const CallSite &Site);
  Made constructFrom(const CallSite &Maker, QualType Type, NodeId Address);
  Made initialiserList(const Expr &List, llvm::ArrayRef<const Expr *> Parts,
                       NodeId Address);
  NodeId allocate(NodeId Pointer, llvm::function_ref<Made(NodeId)> Make,
                  SourceLocation Where);
  NodeId newExpression(const clang::CXXNewExpr &E);

  // Destruction.cpp
  NodeId deleteExpression(const clang::CXXDeleteExpr &E);
  NodeId deleteAt(NodeId Pointer, QualType Type, bool IsArray, NodeParts Parts);
  /// NoId if destroying the object does nothing of interest.
  NodeId destroy(NodeId Address, QualType Type, SourceLocation Where,
                 bool MayBeDerived = false);
  NodeId destroyVariable(NodeId Address, const clang::VarDecl &Variable);
  void destroyParts(NodeId Address, const clang::CXXRecordDecl &Class,
                    SourceLocation Where, Nodes &Steps);
  NodeId dispose(NodeId Pointer, const clang::CXXRecordDecl &Owner,
                 NodeParts Parts);
  NodeId ownerMethod(const CallSite &Site, Role Does);
  bool isPartToFollow(const clang::FieldDecl &Field);
  void findOwners(NodeId Address, QualType Type, Nodes &Found);
  NodeId movedOut(const Expr *Source);

  // Calls.cpp
  NodeId call(const clang::CallExpr &E);
  NodeId directCall(const CallSite &Site, const Match &Found);
  NodeId libraryAssignment(const CallSite &Site);
  void noteForwarded(const CallSite &Site);
  std::string calleeName(const CallSite &Site);
  NodeId indirectCall(const clang::CallExpr &E, const CallSite &Site);
  NodeId plainCall(const CallSite &Site, NodeId Receiver = NoId);
  NodeId unlistedCall(const CallSite &Site);
  NodeId pureCall(const CallSite &Site);
  NodeId argument(const Expr *E, const clang::ParmVarDecl *Parameter);
  NodeId clobbered(NodeId Address, const Expr *Source);
  Nodes evaluated(llvm::ArrayRef<const Expr *> Arguments);
  NodeId resultAt(NodeId Address, const CallSite &Site, unsigned Flags = 0);
  NodeId resultOf(NodeId Value, const CallSite &Site);

  // LibraryTypes.cpp: calls that a type's role explains. NoId if it does not.
  NodeId typedCall(const CallSite &Site);
  NodeId viewOperator(const CallSite &Site);
  NodeId viewMethod(const CallSite &Site);
  NodeId proxyMethod(const CallSite &Site);
  NodeId functionMethod(const CallSite &Site);
  NodeId durationCall(const CallSite &Site);
  NodeId rangeMethod(const CallSite &Site);
  NodeId rangeValue(const CallSite &Site);
  NodeId viewValue(const CallSite &Site);

  // Primitives.cpp: roles that need no Library node.
  NodeId listedCall(const CallSite &Site, const Match &Found);
  NodeId serialAlgorithm(const CallSite &Site, const Match &Found);

  // Containers.cpp
  Extent extentOf(const Expr *Sequence, Nodes &Before);
  Extent extentAt(NodeId Address, QualType Type, SourceLocation Where);
  NodeId slice(const clang::Expr *Sequence, Role Does,
               llvm::ArrayRef<const clang::Expr *> Arguments);
  NodeId containerCall(const CallSite &Site, Role Does, const Expr *Subject);
  NodeId tupleElement(const CallSite &Site, const Expr *Subject);
  NodeId convertedKey(const Expr *Key);
  NodeId keyedCall(const CallSite &Site, Role Does);
  NodeId structureAccess(const CallSite &Site, NodeId Container, Role Does,
                         NodeId Stored = NoId);
  NodeId concurrentMapStore(const Expr *Target, NodeId Value);
  NodeId lookUp(const CallSite &Site);
  NodeId positionResult(const CallSite &Site, NodeId Position,
                        NodeId Otherwise);
  NodeId mutation(const CallSite &Site, Role Does, const Expr *Subject);

  // Accessors.cpp
  /// NoId unless the callee is an accessor.
  NodeId accessorCall(const CallSite &Site);
  bool couldBeAccessor(const CallSite &Site);
  bool mayHaveParts(const clang::CXXRecordDecl *Class);
  /// Whether the class has an accessor through which a part can be written.
  bool hasParts(const clang::CXXRecordDecl *Class);
  NodeId partAddress(const CallSite &Site, bool IsShared);
  std::optional<CallSite> proxyCall(const Expr *E, bool IsAssigned);
  /// As objectOf, but for a proxy, the part that it stands for.
  NodeId partOrObject(const Expr *E, bool IsAssigned = false);

  // Outputs.cpp
  bool looksLikeOutput(const CallSite &Site, size_t Index);
  llvm::SmallVector<const Expr *, 2> outputsOf(const CallSite &Site,
                                               const Match &Found);
  NodeId withOutputs(const CallSite &Site, llvm::ArrayRef<const Expr *> Outputs,
                     llvm::function_ref<NodeId()> Call);
  NodeId hiddenStateCall(const CallSite &Site, const FunctionRow &Row);
  NodeId overwrite(const CallSite &Site, const Match &Found,
                   const Expr *Subject);
  NodeId swapCall(const CallSite &Site);

  // Callables.cpp
  bool canBeBody(QualType Type, bool AllowsTaskObject);
  NodeId functionValue(const clang::FunctionDecl *Function);
  NodeId callable(const Expr *E, bool InPlace);
  NodeId passed(const Expr *E, bool InPlace);
  NodeId bound(const CallSite &Site, const Expr *Body);
  NodeId combiner(const Expr *E);
  unsigned combinerFlags(const LibraryCall &Call);

  // LibraryCalls.cpp
  NodeId libraryCall(const CallSite &Site, const Match &Found);
  NodeId subjectOf(const Expr *E);
  NodeId bystander(const Expr *E, Role Does);
  NodeId timeout(const Expr *E);
  /// Its count of ticks, or NoId.
  NodeId constantDuration(const Expr *E);
  void findSubject(LibraryCall &Call);
  void findBodies(LibraryCall &Call);
  void fillBounds(LibraryCall &Call);
  void fillNumbers(LibraryCall &Call);
  bool dropsPartial(const LibraryCall &Call, const Expr *Body);
  void fillBodies(LibraryCall &Call);
  void fillArguments(LibraryCall &Call);

  // Locks.cpp
  NodeId lockNode(Role Does, NodeId Mutex, const CallSite &Site,
                  Success Succeeds = Success::Nonzero);
  NodeId conditionWait(const CallSite &Site, const Match &Found, NodeId Mutex);
  NodeId guessedLock(Role Does, NodeId Mutex, const CallSite &Site);
  NodeId guardValue(const CallSite &Site);
  NodeId movedGuard(const Expr *Source);
  NodeId guardMethod(const CallSite &Site);
  NodeId releaseGuard(NodeId Address, const clang::CXXRecordDecl &Class,
                      SourceLocation Where);
  NodeId lockAll(const CallSite &Site, Role Does);
  NodeId atomicMethod(const CallSite &Site, unsigned MeaningFlags);
  NodeId callGuessedByName(const CallSite &Site);
  bool looksLikeGuard(const clang::CXXRecordDecl &Class);
  bool isUnlistedGuard(const CXXRecordDecl &Class);
  NodeId guessedGuard(const CallSite &Site, NodeId Address);

  // OpenMP.cpp
  NodeId directive(const clang::OMPExecutableDirective &D);
  bool bindsToThread(const clang::OMPExecutableDirective &D) const;
  NodeId serialRegion(const Region &Whole);
  NodeId targetTask(const Region &Whole);
  NodeId construct(const Region &Whole, size_t Level);
  void controlClauses(const Region &Whole, size_t Level, Nodes &Operands,
                      unsigned &Flags);
  void dependences(const clang::OMPExecutableDirective &D, Nodes &Operands);
  NodeId doacross(const Region &Whole);
  NodeId sections(const Region &Whole);
  NodeId directiveNode(const Region &Whole, Construct Kind, Nodes Operands,
                       unsigned Flags);

  // OpenMPData.cpp
  void dataClauses(const Region &Whole, Nodes &Operands, Nodes &Finish);
  void reductionOperands(const clang::OMPDeclareReductionDecl &Declared,
                         const Expr &Item, Nodes &Operands);
  NodeId privateCopy(const clang::ValueDecl &Variable, NodeId Initial,
                     SourceLocation Where);
  void targetCopies(const Region &Whole, Nodes &Copies);
  void laneCopies(const Region &Whole, Nodes &Operands, Nodes &Steps);

  // OpenMPLoops.cpp
  NodeId associatedLoops(const Region &Whole, Nodes &Operands, Nodes &Before);
  void privateCounters(const clang::Stmt *Nest, unsigned Count,
                       Nodes &Operands);
  NodeId simdLoop(const Region &Whole);

  FileState &File;
  clang::ASTContext &Context;
  FactsBuilder &Out;
  Catalog &Known;
  const clang::FunctionDecl &Definition;

  /// The address of each variable in sight, by its canonical declaration.
  llvm::DenseMap<const clang::Decl *, NodeId> Addresses;
  llvm::DenseMap<const clang::OpaqueValueExpr *, NodeId> OpaqueValues;
  /// The value behind each address that spill() returned.
  llvm::DenseMap<NodeId, NodeId> Spilled;
  /// Operands that have been evaluated ahead of their call.
  llvm::SmallDenseMap<const Expr *, NodeId, 2> Prepared;
  /// How often each variable has been assigned so far.
  llvm::DenseMap<const clang::ValueDecl *, unsigned> Assignments;
  /// Arguments that bind to a forwarding reference, and so are only read.
  llvm::SmallPtrSet<const Expr *, 8> Forwarded;
  NodeId This = NoId;
  uint32_t NumVariables = 0;
  unsigned Depth = 0, OwnerDepth = 0;
  bool AssertsLock = false;
  /// Of the directive whose iterations the current thread is running.
  unsigned CollapsedLoops = 0;
  /// Inside a target or teams directive, whose threads are no pool's workers.
  bool IsOffloaded = false;
  bool WasTooDeep = false;
  /// The statement is one of the last before the process ends in failure.
  bool IsLastWords = false;
  /// The current full expression has declared a temporary.
  bool HasTemporaries = false;
  /// Temporaries that live as long as the variable being declared.
  Nodes *Extended = nullptr;
  /// The expression whose result nobody uses.
  const Expr *Unused = nullptr;
  /// IsStatic or IsImplicit, for a pool that is made now.
  unsigned PoolFlags = 0;
};

/// The operands of a Library node, while they are being found.
struct Lowering::LibraryCall {
  /// Marks \p E as filling a slot, and returns it.
  const Expr *claim(const Expr *E) {
    if (E)
      Claimed.push_back(E);
    return E;
  }
  const Expr *claim(Position Part) { return claim(Site.at(Part)); }
  bool isClaimed(const Expr *E) const { return llvm::is_contained(Claimed, E); }

  const CallSite &Site;
  const FunctionRow &Row;
  Meaning Meant;
  bool IsAnnotated;
  const Expr *Subject = nullptr, *Pool = nullptr;
  llvm::SmallVector<const Expr *, 2> Bodies = {};
  llvm::SmallVector<const Expr *, 8> Claimed = {};
  Nodes Before = {}, Operands = {};
};

/// The member of a range that holds what \p Name gives; null if none does.
const char *rangeMemberFor(llvm::StringRef Name);
Op arithmeticOp(clang::BinaryOperatorKind Kind);
inline unsigned floatingFlag(clang::QualType Type) {
  return !Type.isNull() && Type.getNonReferenceType()->isFloatingType()
             ? IsFloating
             : 0;
}

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_LOWERING_H
