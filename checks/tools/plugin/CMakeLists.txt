# Objects, so that the module's static registration survives linking.
add_library(forkjoin-tidy-module OBJECT FileReview.cpp TidyModule.cpp)
target_link_libraries(forkjoin-tidy-module PUBLIC
  forkjoin-rules forkjoin-trace forkjoin-extract forkjoin-facts forkjoin-model)

# LLVM is not linked: its symbols come from the clang-tidy that loads this.
add_library(forkjoin-tidy-plugin MODULE VersionGuard.cpp)
target_link_libraries(forkjoin-tidy-plugin PRIVATE forkjoin-tidy-module)
set_target_properties(forkjoin-tidy-plugin PROPERTIES
  PREFIX "" OUTPUT_NAME forkjoin-tidy)
