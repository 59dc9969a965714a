cmake_minimum_required(VERSION 3.25)
project(zebra VERSION 0.1.0 LANGUAGES C CXX)

option(ZEBRA_BUILD_TESTS "Build the C++ tests" OFF)
option(ZEBRA_BUILD_PYTHON "Build the zebra_table extension module" OFF)
option(ZEBRA_BUILD_BENCH "Build the C++ benchmarks" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS format/*.cc meta/*.cc reader/*.cc writer/*.cc)
# Kernels leave their plain loops to the vectoriser.
file(GLOB_RECURSE kernel_sources format/*_kernels.cc writer/*_kernels.cc)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "${ZEBRA_KERNEL_OPTIONS}")
add_library(zebra STATIC ${library_sources})
add_library(zebra::zebra ALIAS zebra)
target_compile_features(zebra PUBLIC cxx_std_20)
target_include_directories(zebra PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                 PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(zebra PRIVATE ${ZEBRA_LIBRARY_DEPENDENCIES})
include(cmake/FlatBuffers.cmake)
include(cmake/Install.cmake)

add_subdirectory(tools)

if(ZEBRA_BUILD_PYTHON)
  add_subdirectory(python)
endif()

if(ZEBRA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(ZEBRA_BUILD_BENCH)
  add_subdirectory(bench)
endif()
