# The manual's pages are built in, for --explain and for SARIF's rule help.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(table "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  string(APPEND table "{\"forkjoin-${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT CheckPages.inc CONTENT "@table@" @ONLY)

add_library(forkjoin-report STATIC
  Baseline.cpp Fingerprint.cpp Grouping.cpp Report.cpp ReviewFormats.cpp Sarif.cpp Text.cpp)
target_include_directories(forkjoin-report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(forkjoin-report PUBLIC FORKJOIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(forkjoin-report PUBLIC forkjoin-rules)
