// Questions about types that need no model.

#ifndef FORKJOIN_EXTRACT_TYPES_H
#define FORKJOIN_EXTRACT_TYPES_H

#include "clang/AST/DeclCXX.h"

namespace forkjoin {

/// The class of a type, or of what it refers to.
const clang::CXXRecordDecl *classOf(clang::QualType Type);
/// What a pointer or reference leads to; any other type itself.
clang::QualType objectType(clang::QualType Type);
/// Whether code that is given a value of this type can change another object.
bool grantsWrite(clang::QualType Type);

/// The class, then its bases, nearest first.
llvm::SmallVector<const clang::CXXRecordDecl *, 4>
classAndBases(const clang::CXXRecordDecl *Class);
/// The members of that name in the nearest class that has any.
clang::DeclContext::lookup_result
membersNamed(const clang::CXXRecordDecl *Class, clang::DeclarationName Name);
clang::DeclContext::lookup_result
membersNamed(const clang::CXXRecordDecl *Class, llvm::StringRef Name);
/// The functions among \p Members that can run: for a template, the
/// specialisations that were used.
llvm::SmallVector<const clang::FunctionDecl *, 2>
usableFunctions(clang::DeclContext::lookup_result Members);
clang::DeclContext::lookup_result
callOperators(const clang::CXXRecordDecl *Class);
/// The run() or execute() methods of a task object.
clang::DeclContext::lookup_result runMethods(const clang::CXXRecordDecl *Class);
/// A function, a pointer to one, or a class with operator().
bool isCallable(clang::QualType Type);

/// Whether calling this leaves an exception in a future, as packaged_task does.
bool keepsException(clang::QualType Callable);

/// Null if there is none, or it is not a type.
clang::QualType firstTemplateArgument(const clang::CXXRecordDecl *Class);
/// The same, for the argument at \p Index of the class that has a first.
clang::QualType templateArgument(const clang::CXXRecordDecl *Class,
                                 unsigned Index);
/// Whether the class is a map or a set.
bool hasKeys(const clang::CXXRecordDecl *Class);
/// Of a pointer, array, view or container. Null if unknown.
clang::QualType elementType(clang::QualType Type);
/// In bytes; 1 if unknown.
int64_t sizeOfType(clang::QualType Type, const clang::ASTContext &Context);

/// Empty for operators, constructors and unnamed declarations.
llvm::StringRef identifierOf(const clang::NamedDecl *Named);

/// The two ends of a chunk have one type, so integers of two types are not
/// those.
bool takesIndexAndWorker(clang::QualType Body);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_TYPES_H
