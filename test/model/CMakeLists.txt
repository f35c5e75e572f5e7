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

add_executable(model-file-test ModelFileTest.cpp)
target_compile_definitions(model-file-test PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(model-file-test PRIVATE forkjoin-model GTest::gtest_main LLVM)
add_test(NAME model.files COMMAND model-file-test)

add_executable(check-tables CheckTables.cpp)
target_link_libraries(check-tables PRIVATE forkjoin-extract forkjoin-model ${FORKJOIN_CLANG_CPP} LLVM)
foreach(case wrong-rows standard onetbb onetbb-newest taskflow asio qt grpc others)
  add_test(NAME model.tables.${case}
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_tables.py
      $<TARGET_FILE:check-tables> "${FJ_DEPS_PREFIX}" ${case})
  set_tests_properties(model.tables.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
