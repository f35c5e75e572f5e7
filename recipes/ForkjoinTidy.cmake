# forkjoin_tidy_enable([PLUGIN <file>] [CLANG_TIDY <program>] [ARGS <argument>...])
#
# Runs clang-tidy with the plugin on each C and C++ file of the targets that are
# added after it. ARGS default to --checks=forkjoin-*.

function(forkjoin_tidy_enable)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "PLUGIN;CLANG_TIDY" "ARGS")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "forkjoin_tidy_enable: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT given_PLUGIN)
    # This file is installed in lib/cmake/ForkjoinTidy.
    set(given_PLUGIN "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../forkjoin-tidy.so")
  endif()
  get_filename_component(plugin "${given_PLUGIN}" ABSOLUTE)
  if(NOT given_CLANG_TIDY)
    set(given_CLANG_TIDY clang-tidy-19 clang-tidy-22 clang-tidy-21 clang-tidy-20 clang-tidy-18 clang-tidy)
  endif()
  if(NOT given_ARGS)
    set(given_ARGS --checks=forkjoin-*)
  endif()

  # clang-tidy carries on without a plugin that it cannot load, so every run
  # looks for the checks first.
  set(launcher "${CMAKE_BINARY_DIR}/CMakeFiles/forkjoin-tidy.sh")
  file(CONFIGURE OUTPUT "${launcher}" @ONLY CONTENT [=[
if ! "$1" "$2" --config={} --checks='-*,forkjoin-*' --list-checks >/dev/null; then
  echo "error: $1 did not load the plugin ${2#--load=}" >&2
  exit 1
fi
exec "$@"
]=])

  set(causes "")
  foreach(tidy IN LISTS given_CLANG_TIDY)
    set(command /bin/sh "${launcher}" "${tidy}" "--load=${plugin}" ${given_ARGS})
    execute_process(COMMAND ${command} --list-checks
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      OUTPUT_VARIABLE checks ERROR_VARIABLE cause)
    if(checks MATCHES "forkjoin-")
      set(CMAKE_C_CLANG_TIDY "${command}" PARENT_SCOPE)
      set(CMAKE_CXX_CLANG_TIDY "${command}" PARENT_SCOPE)
      return()
    endif()
    string(APPEND causes "${cause}")
  endforeach()
  message(FATAL_ERROR "forkjoin_tidy_enable: no forkjoin- check would run.\n${causes}")
endfunction()
