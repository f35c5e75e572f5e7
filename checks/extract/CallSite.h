// One shape for calls of functions, methods, operators and constructors.

#ifndef FORKJOIN_EXTRACT_CALLSITE_H
#define FORKJOIN_EXTRACT_CALLSITE_H

#include "model/Model.h"
#include "clang/AST/ExprCXX.h"

namespace forkjoin {

struct CallSite {
  CallSite() = default;
  explicit CallSite(const clang::CallExpr &Call);
  explicit CallSite(const clang::CXXConstructExpr &Construction);

  /// Null if the call has no such part.
  const clang::Expr *at(Position Part) const;
  const clang::Expr *argument(size_t Index) const {
    return Index < Arguments.size() ? Arguments[Index] : nullptr;
  }
  /// The receiver, or else the first argument.
  const clang::Expr *firstOperand() const {
    return Receiver ? Receiver : argument(0);
  }
  /// Null for a variadic argument.
  const clang::ParmVarDecl *parameter(size_t Index) const;
  clang::SourceLocation where() const { return Whole->getBeginLoc(); }

  const clang::Expr *Whole = nullptr;
  /// Null for an indirect call, and for a constructor that is not known.
  const clang::FunctionDecl *Callee = nullptr;
  /// An object, or a pointer to one.
  const clang::Expr *Receiver = nullptr;
  /// Of the receiver as it was written, or of the object being made.
  const clang::CXXRecordDecl *Class = nullptr;
  llvm::ArrayRef<const clang::Expr *> Arguments;
  bool IsConstruction = false;
};

/// Skips the nodes that change neither the object nor its value category.
const clang::Expr *skipWrappers(const clang::Expr *E);
/// Also skips implicit casts, temporaries and copies.
const clang::Expr *skipCopies(const clang::Expr *E);
/// The variable that \p E names, if that is all it does.
const clang::ValueDecl *namedVariable(const clang::Expr *E);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_CALLSITE_H
