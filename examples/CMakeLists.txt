add_executable(write_and_scan write_and_scan.cc)
target_link_libraries(write_and_scan PRIVATE zebra::zebra)

add_test(NAME example.write_and_scan
         COMMAND sh -c "rm -rf example.zebra && $<TARGET_FILE:write_and_scan> example.zebra")
set_tests_properties(example.write_and_scan PROPERTIES PASS_REGULAR_EXPRESSION "^1 Ada\n3 Alan\n$")
