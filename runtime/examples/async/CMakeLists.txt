set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra)

add_executable(fj-million-tasks million_tasks.cpp)
target_link_libraries(fj-million-tasks PRIVATE fj::fj)

if(FJ_BUILD_EXAMPLES OR FJ_BUILD_TESTS OR FJ_BUILD_BENCHMARKS)
  add_library(fj-example-backend OBJECT backend.cpp)
  target_link_libraries(fj-example-backend PUBLIC fj::fj)
  add_executable(fj-service service.cpp)
  target_link_libraries(fj-service PRIVATE fj-example-backend)
  add_executable(fj-naive-service naive_service.cpp)
  target_link_libraries(fj-naive-service PRIVATE fj-example-backend)
endif()
