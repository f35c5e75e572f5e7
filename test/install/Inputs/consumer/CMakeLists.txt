cmake_minimum_required(VERSION 3.25)
project(consumer CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(FJ_URL)
  include(FetchContent)
  FetchContent_Declare(fj GIT_REPOSITORY ${FJ_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fj)
else()
  find_package(fj 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE fj::fj)
