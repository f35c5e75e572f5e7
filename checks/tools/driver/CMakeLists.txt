find_library(FORKJOIN_CLANG_TIDY clangTidy REQUIRED HINTS ${LLVM_LIBRARY_DIR})

add_executable(forkjoin-tidy
  Cache.cpp CompileFlags.cpp Configuration.cpp Fixes.cpp Frontend.cpp Gate.cpp
  Gather.cpp GitBase.cpp Installation.cpp Judge.cpp Main.cpp NoLint.cpp
  Options.cpp Output.cpp PrefixPlan.cpp Processes.cpp Project.cpp Shard.cpp
  Shortcuts.cpp SourceTree.cpp Survey.cpp Workspace.cpp)
target_compile_definitions(forkjoin-tidy PRIVATE
  FORKJOIN_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
target_link_libraries(forkjoin-tidy PRIVATE
  forkjoin-report forkjoin-rules forkjoin-extract forkjoin-facts forkjoin-model
  ${FORKJOIN_CLANG_TIDY} ${FORKJOIN_CLANG_CPP} LLVM ${CMAKE_DL_LIBS})
