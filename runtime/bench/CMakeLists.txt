find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(TBB REQUIRED)
find_path(FJ_TASKFLOW_INCLUDE taskflow/taskflow.hpp
  HINTS ${FJ_DEPS_PREFIX}/include REQUIRED)

add_executable(fj-bench
  fj.cpp
  kernels.cpp
  main.cpp
  onetbb.cpp
  openmp.cpp
  serial.cpp
  taskflow.cpp
)
# For this file alone: the same folder may hold another oneTBB's headers.
set_source_files_properties(taskflow.cpp PROPERTIES
  COMPILE_OPTIONS "-isystem;${FJ_TASKFLOW_INCLUDE}")
target_compile_options(fj-bench PRIVATE -Wall -Wextra -Werror -falign-functions=64)
target_link_libraries(fj-bench PRIVATE fj::fj OpenMP::OpenMP_CXX TBB::tbb)
set_target_properties(fj-bench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

add_executable(fj-bench-profile profile.cpp)
target_compile_options(fj-bench-profile PRIVATE -Wall -Wextra -Werror)
target_link_libraries(fj-bench-profile PRIVATE fj::fj)
set_target_properties(fj-bench-profile PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
