# Builds as part of Zebra, or by itself against an installed Zebra.
cmake_minimum_required(VERSION 3.25)
project(zebra_examples LANGUAGES CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(zebra REQUIRED)
  enable_testing()
endif()

function(add_example name expected_output)
  add_executable(${name} ${name}.cc)
  target_link_libraries(${name} PRIVATE zebra::zebra)
  add_test(NAME example.${name}
           COMMAND sh -c "rm -rf ${name}.zebra && $<TARGET_FILE:${name}> ${name}.zebra")
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected_output}$")
endfunction()

add_example(write_and_scan "1 Ada\n3 Alan\n")
add_example(keys_and_cells "ada has 2 versions
ada lives in Paris
alan lives in Wilmslow
ada tags:likes at 10 is engines
")
