# Generates the code that reads and writes a table's metadata.

find_package(FlatBuffers REQUIRED)

set(table_schema ${PROJECT_SOURCE_DIR}/meta/stored/table.fbs)
set(generated_dir ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated_dir}/table_generated.h
  COMMAND flatbuffers::flatc --cpp --cpp-std c++17 -o ${generated_dir} ${table_schema}
  DEPENDS ${table_schema})
target_sources(zebra PRIVATE ${generated_dir}/table_generated.h)
target_include_directories(zebra SYSTEM PRIVATE ${generated_dir})
