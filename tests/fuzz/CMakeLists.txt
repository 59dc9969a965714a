# One program for all targets. Without libFuzzer it only replays inputs; see scripts/fuzz.

file(GLOB sources CONFIGURE_DEPENDS *.cc)
set(tools "$<FILTER:$<TARGET_OBJECTS:zebra_command>,EXCLUDE,/(main\\.cc|verbs/|serve/)>")
add_executable(zebra_fuzz ${sources} ${tools} ../support/memory_storage.cc ../support/sample_table.cc)
target_include_directories(zebra_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
find_package(ZLIB REQUIRED)
target_link_libraries(zebra_fuzz PRIVATE zebra ZLIB::ZLIB ${ZEBRA_LIBRARY_DEPENDENCIES})
target_compile_options(zebra_fuzz PRIVATE -Og)

if(ZEBRA_SANITIZE MATCHES fuzzer)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  target_link_libraries(zebra_fuzz PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${runtime}>)
endif()

add_test(NAME FuzzTargetsTakeTheirSeeds
         COMMAND sh -ec "for name in $($0 list); do $0 replay $name; done" $<TARGET_FILE:zebra_fuzz>)
