# Finds LLVM, and stops unless the checks support its version.
set(LLVM_VERSION "" CACHE STRING "The major version of LLVM to build against; empty for any")

# Those that are tested in full come first.
set(supported 19 22 21 20 18)
set(wanted ${supported})
if(LLVM_VERSION)
  set(wanted ${LLVM_VERSION})
endif()
list(TRANSFORM wanted REPLACE .+ "/usr/lib/llvm-\\0/lib/cmake/llvm" OUTPUT_VARIABLE hints)
find_package(LLVM CONFIG HINTS ${hints})

if(NOT LLVM_VERSION_MAJOR IN_LIST wanted OR NOT LLVM_VERSION_MAJOR IN_LIST supported)
  set(found "none")
  if(LLVM_FOUND)
    set(found "${LLVM_VERSION_MAJOR}, in ${LLVM_DIR}")
  endif()
  # The next attempt must search again.
  unset(LLVM_DIR CACHE)
  message(FATAL_ERROR "The checks need LLVM 18 to 22. LLVM_VERSION is '$CACHE{LLVM_VERSION}', "
    "and the version found is ${found}. Install llvm-N-dev and libclang-N-dev, or set LLVM_DIR; "
    "FORKJOIN_BUILD_CHECKS=OFF builds fj alone.")
endif()
