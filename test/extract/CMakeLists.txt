set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

add_executable(forkjoin-dump-facts ../support/DumpFacts.cpp)
target_include_directories(forkjoin-dump-facts PRIVATE ${PROJECT_SOURCE_DIR}/checks)
target_include_directories(forkjoin-dump-facts SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(forkjoin-dump-facts PRIVATE -Wall -Wextra -Werror -fno-exceptions -O0)
target_compile_definitions(forkjoin-dump-facts PRIVATE
  FORKJOIN_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_link_directories(forkjoin-dump-facts PRIVATE ${LLVM_LIBRARY_DIR})
target_link_libraries(forkjoin-dump-facts PRIVATE forkjoin-trace forkjoin-extract ${FORKJOIN_CLANG_CPP} LLVM)
