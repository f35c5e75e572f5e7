foreach(example customer_totals normalise risk search sum sweep validate)
  string(REPLACE _ - target fj-${example})
  add_executable(${target} ${example}.cpp)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror)
  target_link_libraries(${target} PRIVATE fj::fj)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
endforeach()
