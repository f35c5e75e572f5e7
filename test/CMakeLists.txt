find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(FJ_DEPS_PREFIX "$ENV{FJ_DEPS_PREFIX}" CACHE PATH
  "Where Taskflow, the newest oneTBB and actionlint are installed")
find_program(FORKJOIN_LIT NAMES lit lit.py REQUIRED NO_DEFAULT_PATH
  PATHS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# build/bin/lit PATH... runs the tests at those paths in the source tree.
configure_file(lit.in ${PROJECT_BINARY_DIR}/bin/lit @ONLY)

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_test(NAME lit COMMAND ${PROJECT_BINARY_DIR}/bin/lit ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(lit PROPERTIES PROCESSORS ${cores} TIMEOUT 1500)
add_subdirectory(extract)

add_subdirectory(model)
add_subdirectory(symbolic)
