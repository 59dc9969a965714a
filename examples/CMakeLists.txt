# Builds as part of Zebra, or by itself against an installed Zebra.
cmake_minimum_required(VERSION 3.25)
project(zebra_examples LANGUAGES CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(zebra REQUIRED)
  enable_testing()
endif()

add_executable(write_and_scan write_and_scan.cc)
target_link_libraries(write_and_scan PRIVATE zebra::zebra)

add_test(NAME example.write_and_scan
         COMMAND sh -c "rm -rf example.zebra && $<TARGET_FILE:write_and_scan> example.zebra")
set_tests_properties(example.write_and_scan PROPERTIES PASS_REGULAR_EXPRESSION "^1 Ada\n3 Alan\n$")
