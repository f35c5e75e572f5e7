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
  src/deque.cpp
  src/failure.cpp
  src/latch.cpp
  src/lifetime.cpp
  src/loops.cpp
  src/metrics.cpp
  src/offers.cpp
  src/pool.cpp
  src/process.cpp
  src/scheduler.cpp
  src/shared.cpp
  src/sleep.cpp
  src/spares.cpp
  src/thread_state.cpp
)

set(system_sources
  src/child_process.cpp
  src/cpu_count.cpp
  src/cpu_set.cpp
  src/modules.cpp
  src/native_thread.cpp
  src/thread_number.cpp
)

set(profile_sources
  src/profile/profiler.cpp
  src/profile/profiling_scope.cpp
  src/profile/report.cpp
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

function(fj_set_interface target scope)
  target_include_directories(${target} ${scope}
    $<BUILD_INTERFACE:${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include>
    $<INSTALL_INTERFACE:include>)
  target_compile_features(${target} ${scope} cxx_std_20)
  target_link_libraries(${target} ${scope} Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

add_library(fj-objects OBJECT
  ${scheduler_sources} ${system_sources} ${profile_sources} ${async_sources})
fj_set_interface(fj-objects PRIVATE)
target_compile_options(fj-objects PRIVATE -Wall -Wextra -fno-semantic-interposition)
set_target_properties(fj-objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# As one unit, the scheduler's calls are inlined and its code lies together,
# which takes a third off the time to enter a sleeping pool.
set_source_files_properties(${scheduler_sources} PROPERTIES UNITY_GROUP scheduler)
set_source_files_properties(${system_sources} ${profile_sources} PROPERTIES UNITY_GROUP rare)
# Another unit, which a program that only forks does not link.
set_source_files_properties(${async_sources} PROPERTIES UNITY_GROUP async)

add_library(fj STATIC $<TARGET_OBJECTS:fj-objects>)
add_library(fj::fj ALIAS fj)
fj_set_interface(fj PUBLIC)
set_target_properties(fj PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)

set(abi_header include/fj/detail/admission.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${abi_header})
file(STRINGS ${abi_header} abi_line REGEX "abi_version = ")
string(REGEX MATCH "[0-9]+" abi_version "${abi_line}")

add_library(fj-shared SHARED $<TARGET_OBJECTS:fj-objects>)
add_library(fj::shared ALIAS fj-shared)
fj_set_interface(fj-shared PUBLIC)
set_target_properties(fj-shared PROPERTIES
  OUTPUT_NAME fj EXPORT_NAME shared SOVERSION ${abi_version}
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
if(FORKJOIN_INSTALL)
  include(GNUInstallDirs)
  install(TARGETS fj-shared EXPORT fj)
endif()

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
