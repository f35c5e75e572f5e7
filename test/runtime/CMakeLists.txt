find_package(GTest REQUIRED)

add_compile_options(-Wall -Wextra -Werror)

add_executable(fj-tests
  fork_test.cpp
)
target_link_libraries(fj-tests PRIVATE fj::fj GTest::gtest_main)
add_test(NAME fj.unit COMMAND fj-tests)
set_tests_properties(fj.unit PROPERTIES TIMEOUT 300)
