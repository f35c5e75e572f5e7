find_library(FORKJOIN_CLANG_TIDY clangTidy REQUIRED HINTS ${LLVM_LIBRARY_DIR})

add_executable(forkjoin-tidy
  Cache.cpp CompileFlags.cpp Configuration.cpp Fixes.cpp Frontend.cpp Gather.cpp
  GitBase.cpp Installation.cpp Judge.cpp Main.cpp NoLint.cpp Options.cpp
  PrefixPlan.cpp Processes.cpp Project.cpp Shard.cpp Shortcuts.cpp
  SourceTree.cpp Survey.cpp
  Workspace.cpp)
set_source_files_properties(Installation.cpp PROPERTIES
  COMPILE_DEFINITIONS FORKJOIN_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
target_link_libraries(forkjoin-tidy PRIVATE
  forkjoin-report forkjoin-rules forkjoin-extract forkjoin-facts forkjoin-model
  ${FORKJOIN_CLANG_TIDY} ${FORKJOIN_CLANG_CPP} LLVM ${CMAKE_DL_LIBS})
