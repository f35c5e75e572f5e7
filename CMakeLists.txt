cmake_minimum_required(VERSION 3.25)
project(forkjoin-tidy VERSION 0.1.0 LANGUAGES CXX)

option(FORKJOIN_BUILD_CHECKS "Build the checks, which need LLVM" ${PROJECT_IS_TOP_LEVEL})
option(FORKJOIN_BUILD_TESTS "Build the tests of the checks" OFF)
option(FORKJOIN_WERROR "Stop at a warning in the checks" ${FORKJOIN_BUILD_TESTS})
option(FORKJOIN_UNITY_BUILD "Compile each library of the checks as one file" OFF)
option(FORKJOIN_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  enable_testing()
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

add_subdirectory(runtime)

if(FORKJOIN_BUILD_CHECKS)
  enable_language(C) # LLVM's package file probes the C compiler.
  set(LLVM_VERSION 19 CACHE STRING "The major version of LLVM to build against")
  find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${LLVM_VERSION}/lib/cmake/llvm)
  # LLVM has just hidden our variable behind one of its own.
  if(NOT LLVM_VERSION_MAJOR EQUAL $CACHE{LLVM_VERSION})
    message(FATAL_ERROR "LLVM_VERSION is $CACHE{LLVM_VERSION}, but ${LLVM_DIR} holds LLVM "
      "${LLVM_VERSION_MAJOR}. Install llvm-$CACHE{LLVM_VERSION}-dev or set LLVM_DIR; "
      "FORKJOIN_BUILD_CHECKS=OFF builds fj alone.")
  endif()
  add_subdirectory(checks)
  if(FORKJOIN_BUILD_TESTS)
    add_subdirectory(test)
  endif()
endif()

if(FORKJOIN_INSTALL)
  include(cmake/Install.cmake)
endif()
if(FORKJOIN_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
