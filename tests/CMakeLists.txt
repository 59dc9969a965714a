find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC zebra GTest::gmock ${ZEBRA_LIBRARY_DEPENDENCIES})

# One program for each folder of the library.
foreach(folder format meta reader writer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE test_support GTest::gtest_main)
    target_compile_options(${folder}_test PRIVATE -Og)  # They take longer to optimise than to run.
    gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST)
  endif()
endforeach()

add_subdirectory(fuzz)
