find_library(FORKJOIN_CLANG_TIDY clangTidy REQUIRED HINTS ${LLVM_LIBRARY_DIR})

# --explain prints this page of the manual, as it does those of the checks.
set(page ${PROJECT_SOURCE_DIR}/docs/not-analysed.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
file(CONFIGURE OUTPUT NotAnalysedPage.inc CONTENT "R\"page(@text@)page\"\n" @ONLY)

add_executable(forkjoin-tidy
  Borrowing.cpp Cache.cpp Comparison.cpp CompileFlags.cpp Configuration.cpp
  Console.cpp Database.cpp Failures.cpp FileKinds.cpp Fixes.cpp Frontend.cpp
  Gate.cpp Gather.cpp Git.cpp GitBase.cpp GitChange.cpp Installation.cpp
  Judge.cpp Main.cpp Modules.cpp NoLint.cpp Options.cpp OptionsFile.cpp
  Output.cpp Patch.cpp PrefixPlan.cpp Processes.cpp Project.cpp Shard.cpp Shortcuts.cpp
  SourceTree.cpp Survey.cpp SystemFolders.cpp UnmatchedRows.cpp
  VendorFlags.cpp Workspace.cpp)
target_sources(forkjoin-tidy PRIVATE CacheIndex.cpp OwnHeaders.cpp)
target_include_directories(forkjoin-tidy PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(forkjoin-tidy PRIVATE
  forkjoin-incremental
  forkjoin-report forkjoin-rules forkjoin-extract forkjoin-facts forkjoin-model
  forkjoin-resources ${FORKJOIN_CLANG_TIDY} ${FORKJOIN_CLANG_CPP} LLVM)
