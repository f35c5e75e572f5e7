find_package(Boost CONFIG REQUIRED)
find_package(TBB REQUIRED)

add_executable(fj-bench-async main.cpp)
target_compile_options(fj-bench-async PRIVATE -Wall -Wextra -Werror)
target_link_libraries(fj-bench-async PRIVATE fj::fj Boost::headers TBB::tbb)
set_target_properties(fj-bench-async PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
