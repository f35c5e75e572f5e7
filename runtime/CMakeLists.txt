cmake_minimum_required(VERSION 3.21)
project(fj LANGUAGES CXX)

option(FJ_BUILD_TESTS "Build the tests of fj" OFF)
option(FJ_BUILD_EXAMPLES "Build the examples of fj" OFF)
option(FJ_BUILD_BENCHMARKS "Build the benchmarks of fj" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Threads REQUIRED)

set(scheduler_sources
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
  src/shared.cpp
  src/sleep.cpp
  src/spares.cpp
  src/thread_number.cpp
)

set(async_sources
  src/async/combinators.cpp
  src/async/executor.cpp
  src/async/executor_queue.cpp
  src/async/executor_threads.cpp
  src/async/fiber.cpp
  src/async/junction.cpp
  src/async/notify.cpp
  src/async/scope.cpp
  src/async/state.cpp
  src/async/step.cpp
  src/async/timer.cpp
)

add_library(fj STATIC ${scheduler_sources} ${async_sources})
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

# As one unit, the scheduler's calls are inlined and its code lies together,
# which takes a third off the time to enter a sleeping pool.
set_source_files_properties(${scheduler_sources} PROPERTIES UNITY_GROUP scheduler)
# Another unit, which a program that only forks does not link.
set_source_files_properties(${async_sources} PROPERTIES UNITY_GROUP async)
set_target_properties(fj PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_options(fj PRIVATE -fno-semantic-interposition)

if(FJ_BUILD_EXAMPLES OR FJ_BUILD_TESTS)
  add_subdirectory(examples)
endif()

# fj-million-tasks is part of every build but a dependent project's.
if(FJ_BUILD_EXAMPLES OR FJ_BUILD_TESTS OR FJ_BUILD_BENCHMARKS OR
   CMAKE_PROJECT_NAME MATCHES "^(fj|forkjoin-tidy)$")
  add_subdirectory(examples/async)
endif()

if(FJ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(../test/runtime test)
  add_subdirectory(../test/async test-async)
endif()

if(FJ_BUILD_BENCHMARKS)
  add_subdirectory(bench)
  add_subdirectory(bench/async)
endif()
