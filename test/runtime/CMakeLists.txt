find_package(GTest REQUIRED)

add_compile_options(-Wall -Wextra -Werror)
include_directories(${fj_SOURCE_DIR}/src)

function(fj_test name)
  add_test(NAME fj.${name} COMMAND ${ARGN})
  set_tests_properties(fj.${name} PROPERTIES TIMEOUT 300)
endfunction()

# One translation unit, which the linter does not see a second time.
function(fj_compile_as_one target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# fj-tsan and fj-asan are the library under each sanitizer.
set(tsan_flags -fsanitize=thread)
set(asan_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
get_target_property(library_sources fj-objects SOURCES)
list(TRANSFORM library_sources PREPEND ${fj_SOURCE_DIR}/)
foreach(sanitizer tsan asan)
  add_library(fj-${sanitizer} STATIC ${library_sources})
  fj_compile_as_one(fj-${sanitizer})
  target_include_directories(fj-${sanitizer} PUBLIC ${fj_SOURCE_DIR}/include)
  target_compile_features(fj-${sanitizer} PUBLIC cxx_std_20)
  target_compile_options(fj-${sanitizer} PUBLIC -O0 -g1 ${${sanitizer}_flags})
  target_link_libraries(fj-${sanitizer} PUBLIC Threads::Threads ${${sanitizer}_flags})
endforeach()

function(fj_test_sanitized name)
  foreach(sanitizer tsan asan)
    set(target fj-${name}-${sanitizer})
    add_library(${target}-objects OBJECT ${ARGN})
    fj_compile_as_one(${target}-objects)
    target_link_libraries(${target}-objects PUBLIC fj-${sanitizer} GTest::gtest_main)
    add_executable(${target})
    target_link_libraries(${target} PRIVATE ${target}-objects)
    fj_test(${name}.${sanitizer} ${target})
  endforeach()
endfunction()

set(unit_tests
  blocking_test.cpp
  deque_test.cpp
  fork_test.cpp
  group_test.cpp
  loops_test.cpp
  pool_test.cpp
  profile_test.cpp
  stress_test.cpp
)

add_executable(fj-tests ${unit_tests} resources_test.cpp)
target_compile_options(fj-tests PRIVATE -O1)
set_target_properties(fj-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(fj-tests PRIVATE fj::fj GTest::gtest_main)
target_link_options(fj-tests PRIVATE LINKER:--wrap=pthread_create)
fj_test(unit fj-tests)

add_executable(fj-without-membarrier without_membarrier.cpp)
target_compile_features(fj-without-membarrier PRIVATE cxx_std_20)
fj_test(unit.fenced fj-without-membarrier $<TARGET_FILE:fj-tests>)

fj_test(unit.gcc ${CMAKE_CURRENT_SOURCE_DIR}/with-gcc)

fj_test_sanitized(unit ${unit_tests})
fj_test(unit.tsan.fenced fj-without-membarrier $<TARGET_FILE:fj-unit-tsan>
  --gtest_filter=Stress.*:Deque.*)

# Users often instrument their program and not the library.
add_executable(fj-unit-tsan-plain-library $<TARGET_OBJECTS:fj-unit-tsan-objects>)
target_link_libraries(fj-unit-tsan-plain-library PRIVATE
  fj::fj GTest::gtest_main ${tsan_flags})
fj_test(unit.tsan.plain-library fj-unit-tsan-plain-library)

add_executable(fj-racy-program racy_program.cpp)
target_link_libraries(fj-racy-program PRIVATE fj-tsan)
fj_test(tsan-finds-a-race fj-racy-program)
set_tests_properties(fj.tsan-finds-a-race PROPERTIES
  PASS_REGULAR_EXPRESSION "data race.*Location is global 'racy_total'")

list(FILTER library_sources EXCLUDE REGEX /async/)
add_library(fj-counted OBJECT ${library_sources})
fj_compile_as_one(fj-counted)
fj_set_interface(fj-counted PUBLIC)
target_compile_options(fj-counted PRIVATE -O2 -fsanitize-coverage=trace-pc)
add_executable(fj-scaling-counts scaling_counts.cpp)
target_link_libraries(fj-scaling-counts PRIVATE fj-counted GTest::gtest)
target_link_options(fj-scaling-counts PRIVATE LINKER:--wrap=syscall,--wrap=sched_yield)
fj_test(scaling-counts fj-scaling-counts)

# With the other compiler, hosts and plugins also differ from the library.
find_program(FJ_CLANG NAMES clang++-${LLVM_VERSION} clang++-19 clang++ REQUIRED)
fj_test(embedding.clang ${CMAKE_CURRENT_SOURCE_DIR}/embedding/run ${FJ_CLANG} $<TARGET_FILE_DIR:fj-shared>)
fj_test(embedding.gcc ${CMAKE_CURRENT_SOURCE_DIR}/embedding/run g++ $<TARGET_FILE_DIR:fj-shared>)

fj_test(aarch64 ${CMAKE_CURRENT_SOURCE_DIR}/on-aarch64 ${FJ_CLANG})

# Each example compares its answer with the serial one.
foreach(example customer-totals normalise risk search sum validate)
  fj_test(example.${example} fj-${example})
endforeach()
fj_test(example.sweep fj-sweep 100000)

add_subdirectory(models)
