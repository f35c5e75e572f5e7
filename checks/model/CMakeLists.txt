# In look-up order: the parallel algorithms come before their serial namesakes.
set(tables
  std-execution std-threads std-containers std-algorithms std-values std-io
  posix openmp onetbb taskflow asio qt-threads qt-values libcurl sqlite libpq grpc
  abseil boost eigen opencv kokkos fmt)

set(embedded "")
foreach(table IN LISTS tables)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/libraries/${table}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND embedded "{\"${table}.yaml\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT BuiltinTables.inc CONTENT "@embedded@" @ONLY)

add_library(forkjoin-model STATIC
  Conventions.cpp Guesses.cpp Model.cpp ModelFile.cpp ModelSyntax.cpp)
target_include_directories(forkjoin-model PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
