# Installs the library, so that `find_package(zebra)` gives the target zebra::zebra.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/zebra)
write_basic_package_version_file(zebra-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS zebra EXPORT zebra-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/zebra TYPE INCLUDE)
install(EXPORT zebra-targets NAMESPACE zebra:: DESTINATION ${config_dir})
install(FILES cmake/zebra-config.cmake cmake/Dependencies.cmake
              ${PROJECT_BINARY_DIR}/zebra-config-version.cmake
        DESTINATION ${config_dir})
