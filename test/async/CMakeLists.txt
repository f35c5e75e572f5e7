# The functions and the sanitized libraries come from ../runtime.
find_package(GTest REQUIRED)

add_compile_options(-Wall -Wextra -Werror)

fj_test_sanitized(async
  executor_test.cpp
  future_test.cpp
  race_test.cpp
  task_test.cpp
)

# Users often instrument their program and not the library.
add_executable(fj-async-tsan-plain-library $<TARGET_OBJECTS:fj-async-tsan-objects>)
target_link_libraries(fj-async-tsan-plain-library PRIVATE
  fj::fj GTest::gtest_main -fsanitize=thread)
fj_test(async.tsan.plain-library fj-async-tsan-plain-library)

# These have one thread, so ThreadSanitizer would only slow them.
set_tests_properties(fj.async.tsan fj.async.tsan.plain-library PROPERTIES
  ENVIRONMENT GTEST_FILTER=-LongChain.*)

function(fj_test_output name expected)
  fj_test(async.${name} ${ARGN})
  set_tests_properties(fj.async.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

fj_test_output(million-tasks "^100000 tasks finished\n$" fj-million-tasks 100000)
fj_test_output(million-tasks.none "^0 tasks finished\n$" fj-million-tasks 0)
fj_test_output(million-tasks.bad-count "^usage: " fj-million-tasks 1e6)

# The timeout is long, so that only the suppliers that never answer miss it.
set(quotes "^16 quotes worth 17071, with 4 fallbacks\n$")
fj_test_output(service ${quotes} fj-service 2000)
fj_test_output(naive-service ${quotes} fj-naive-service 2000)
set_tests_properties(fj.async.naive-service PROPERTIES ENVIRONMENT FJ_PARALLELISM=8)
