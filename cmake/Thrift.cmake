# The target hbase_thrift: the code that Thrift generates for `zebra serve`, and Thrift itself.

find_program(THRIFT_COMPILER thrift REQUIRED)
# The shared library would make every verb wait for OpenSSL to load.
find_library(THRIFT_LIBRARY libthrift.a REQUIRED)

set(idl ${PROJECT_SOURCE_DIR}/tools/serve/hbase.thrift)
set(generated ${PROJECT_BINARY_DIR}/generated/thrift)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/Hbase.cpp ${generated}/Hbase.h
         ${generated}/hbase_types.cpp ${generated}/hbase_types.h
  COMMAND ${THRIFT_COMPILER} -out ${generated}
          --gen cpp:moveable_types,no_default_operators,no_skeleton ${idl}
  DEPENDS ${idl})
add_library(hbase_thrift STATIC ${generated}/Hbase.cpp ${generated}/hbase_types.cpp)
target_include_directories(hbase_thrift SYSTEM PUBLIC ${generated})
target_link_libraries(hbase_thrift PUBLIC ${THRIFT_LIBRARY})
# Most of the service is clients, which are never called. Its own work is a few steps a call.
set_property(SOURCE ${generated}/Hbase.cpp PROPERTY COMPILE_OPTIONS -O0 -ffunction-sections)
target_link_options(hbase_thrift INTERFACE LINKER:--gc-sections)
if(ZEBRA_SANITIZE)
  # Thrift's headers cast bytes from the wire to enums before they check them.
  target_compile_options(hbase_thrift PUBLIC -fno-sanitize=enum)
endif()
