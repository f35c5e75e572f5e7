find_library(FORKJOIN_CLANG_CPP clang-cpp REQUIRED HINTS ${LLVM_LIBRARY_DIR})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
add_compile_options(-Wall -Wextra -Werror -fno-exceptions)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# Most of a file's compile time goes to LLVM's headers.
if(FORKJOIN_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

add_subdirectory(model)
add_subdirectory(facts)

foreach(part extract trace rules report)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt AND NOT TARGET forkjoin-${part})
    add_subdirectory(${part})
  endif()
endforeach()

if(TARGET forkjoin-rules AND TARGET forkjoin-extract AND TARGET forkjoin-trace)
  add_subdirectory(tools/plugin)
  add_subdirectory(tools/clangd)
  add_subdirectory(tools/driver)
endif()
