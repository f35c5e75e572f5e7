find_package(GTest REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
# The tests' own code runs for moments, so compile time is what counts.
add_compile_options(-Wall -Wextra -Werror -fno-exceptions -O0)
# With libc++abi installed, LLVM's include folder has a cxxabi.h that clashes with libstdc++.
add_compile_definitions(GTEST_HAS_CXXABI_H_=0)
include_directories(${PROJECT_SOURCE_DIR}/checks)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
link_directories(${LLVM_LIBRARY_DIR})

add_executable(symbolic-test AliasTest.cpp MemoryTest.cpp TermTest.cpp WitnessTest.cpp)
set_target_properties(symbolic-test PROPERTIES UNITY_BUILD ON)
target_link_libraries(symbolic-test PRIVATE forkjoin-symbolic GTest::gtest_main LLVM)
add_test(NAME symbolic COMMAND symbolic-test)
