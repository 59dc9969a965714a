pkg_check_modules(rocksdb REQUIRED IMPORTED_TARGET rocksdb)

add_executable(row_insert EXCLUDE_FROM_ALL row_insert.cc)
set_target_properties(row_insert PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(row_insert PRIVATE zebra PkgConfig::rocksdb)

add_executable(cell_scans EXCLUDE_FROM_ALL cell_scans.cc)
set_target_properties(cell_scans PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cell_scans PRIVATE zebra ZLIB::ZLIB)
