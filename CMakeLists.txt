cmake_minimum_required(VERSION 3.25)
project(forkjoin-tidy VERSION 0.1.0 LANGUAGES C CXX)

option(FORKJOIN_BUILD_CHECKS "Build the checks, which need LLVM" ${PROJECT_IS_TOP_LEVEL})
option(FORKJOIN_BUILD_TESTS "Build the tests of the checks" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  enable_testing()
endif()

add_subdirectory(runtime)

if(FORKJOIN_BUILD_CHECKS)
  add_subdirectory(checks)
  if(FORKJOIN_BUILD_TESTS)
    add_subdirectory(test)
  endif()
endif()
