# Every path in the installed files is relative, so that the tree can be moved, as a wheel's is.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/razz)

install(TARGETS razz razz_c EXPORT razzTargets)
install(DIRECTORY cpp/include/ TYPE INCLUDE)
install(FILES ${razz_EXPERT} DESTINATION ${CMAKE_INSTALL_DATADIR}/razz)
install(DIRECTORY ${razz_SCHEMAS} DESTINATION ${CMAKE_INSTALL_DATADIR}/razz)
install(EXPORT razzTargets NAMESPACE razz:: DESTINATION ${package_dir})

# A program written for one release builds with every later one.
write_basic_package_version_file(razzConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(RAZZ_EXPERT_FILE ${CMAKE_INSTALL_DATADIR}/razz/expert.strategy)
configure_package_config_file(cmake/razzConfig.cmake.in razzConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS RAZZ_EXPERT_FILE)
install(FILES ${PROJECT_BINARY_DIR}/razzConfig.cmake ${PROJECT_BINARY_DIR}/razzConfigVersion.cmake
  DESTINATION ${package_dir})

set(RAZZ_PC_TO_PREFIX ${CMAKE_INSTALL_PREFIX})
cmake_path(RELATIVE_PATH RAZZ_PC_TO_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE RAZZ_PREFIX_TO_INCLUDE)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE RAZZ_PREFIX_TO_DATA)
configure_file(cmake/razz.pc.in razz.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/razz.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
