find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Thrift.cmake)

file(GLOB_RECURSE serve_sources CONFIGURE_DEPENDS serve/*.cc)
add_library(zebra_serve OBJECT ${serve_sources})
target_include_directories(zebra_serve PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(zebra_serve PRIVATE zebra fmt::fmt hbase_thrift)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM sources ${serve_sources})
add_executable(zebra_command ${sources})
set_target_properties(zebra_command PROPERTIES
                      OUTPUT_NAME zebra RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(zebra_command PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(zebra_command PRIVATE
                      zebra zebra_serve CLI11::CLI11 simdjson::simdjson ZLIB::ZLIB
                      ${ZEBRA_LIBRARY_DEPENDENCIES})
set_property(SOURCE main.cc PROPERTY COMPILE_DEFINITIONS ZEBRA_VERSION="${PROJECT_VERSION}")
# Gathering positions into vectors is slower than storing them one by one.
set_property(SOURCE byte_kernels.cc PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
# CLI11 runs once and takes long to optimise.
set_property(SOURCE command_line.cc PROPERTY COMPILE_OPTIONS -O0)

install(TARGETS zebra_command)
