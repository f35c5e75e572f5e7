# LLVM ships clangd as static libraries, without headers or CMake targets.
file(GLOB tidy_libraries
  ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a ${LLVM_LIBRARY_DIR}/libclangPseudo*.a)
set(clangd_libraries clangdMain clangDaemon clangdSupport clangTidy clangTidyUtils
  clangIncludeCleaner clangQuery ${tidy_libraries})

add_executable(forkjoin-clangd Hooks.cpp Main.cpp HeaderBodies.cpp LibraryCode.cpp
  OtherFiles.cpp ProjectCache.cpp)
target_link_directories(forkjoin-clangd PRIVATE ${LLVM_LIBRARY_DIR})
target_link_libraries(forkjoin-clangd PRIVATE forkjoin-tidy-module forkjoin-resources
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,clangDaemonTweaks>"
  "$<LINK_GROUP:RESCAN,${clangd_libraries}>" ${FORKJOIN_CLANG_CPP} LLVM)
# Hooks.cpp defines what stands in for these.
target_link_options(forkjoin-clangd PRIVATE
  LINKER:--wrap=_ZN5clang6clangd12ClangdServer24reparseOpenFilesIfNeededEN4llvm12function_refIFbNS2_9StringRefEEEE
  LINKER:--wrap=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  LINKER:--wrap=_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
