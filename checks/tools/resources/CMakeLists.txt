add_library(forkjoin-resources STATIC ResourceDir.cpp)
target_compile_definitions(forkjoin-resources PRIVATE
  FORKJOIN_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
target_link_libraries(forkjoin-resources PRIVATE ${CMAKE_DL_LIBS})
