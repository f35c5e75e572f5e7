// Reads the annotations of fj/annotations.h.

#ifndef FORKJOIN_EXTRACT_ANNOTATIONS_H
#define FORKJOIN_EXTRACT_ANNOTATIONS_H

#include "model/Model.h"
#include "clang/AST/DeclCXX.h"

namespace forkjoin {

struct Annotations {
  Role Does = Role::None;
  TypeRole Is = TypeRole::None;
  bool Blocks = false, IsDeterministic = false, IsGrain = false,
       IsIdentity = false;
};

/// Those on any declaration of the entity, or of its template.
Annotations annotationsOf(const clang::Decl &Declared);

/// Why an annotation written on \p Declared has no effect; empty if all have.
std::string misplacedAnnotation(const clang::Decl &Declared);

/// The namespace or class whose annotations form one library.
const clang::NamedDecl *annotatedScopeOf(const clang::Decl &Declared);

struct AnnotatedLibrary {
  std::array<std::string, NumWords> Words;
  bool HasCommonPool = false;
};

AnnotatedLibrary surveyAnnotations(const clang::NamedDecl &Scope,
                                   const Model &Libraries);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_ANNOTATIONS_H
