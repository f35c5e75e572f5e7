# No installed file names the prefix, so the installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS fj EXPORT fj)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime/include/fj TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/fj)
install(EXPORT fj NAMESPACE fj:: FILE fjTargets.cmake DESTINATION ${package_dir})
# A later release keeps every public name working.
write_basic_package_version_file(fjConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/fjConfig.cmake ${PROJECT_BINARY_DIR}/fjConfigVersion.cmake
  DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_includes
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/fj.pc.in fj.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fj.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET forkjoin-tidy AND TARGET forkjoin-clangd)
  install(TARGETS forkjoin-tidy-plugin forkjoin-tidy forkjoin-clangd
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(FILES ${PROJECT_SOURCE_DIR}/recipes/ForkjoinTidy.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/ForkjoinTidy RENAME ForkjoinTidyConfig.cmake)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
endif()
