cmake_minimum_required(VERSION 3.21)
project(fj LANGUAGES CXX)

option(FJ_BUILD_TESTS "Build the tests of fj" OFF)
option(FJ_BUILD_EXAMPLES "Build the examples of fj" OFF)
option(FJ_BUILD_BENCHMARKS "Build the benchmarks of fj" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Threads REQUIRED)

add_library(fj STATIC
  src/barrier.cpp
  src/bell.cpp
  src/cpu_count.cpp
  src/deque.cpp
  src/failure.cpp
  src/latch.cpp
  src/lifetime.cpp
  src/loops.cpp
  src/metrics.cpp
  src/native_thread.cpp
  src/pool.cpp
  src/scheduler.cpp
  src/sleep.cpp
  src/spares.cpp
  src/thread_number.cpp
)
add_library(fj::fj ALIAS fj)
target_include_directories(fj PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_compile_features(fj PUBLIC cxx_std_20)
target_compile_options(fj PRIVATE -Wall -Wextra)
target_link_libraries(fj PUBLIC Threads::Threads)
set_target_properties(fj PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)

if(FJ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(../test/runtime test)
endif()

if(FJ_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
