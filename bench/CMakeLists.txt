find_package(ZLIB REQUIRED)
pkg_check_modules(rocksdb REQUIRED IMPORTED_TARGET rocksdb)

add_executable(cell_scans EXCLUDE_FROM_ALL cell_scans.cc)
set_target_properties(cell_scans PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cell_scans PRIVATE zebra ZLIB::ZLIB)

foreach(program row_get row_insert)
  add_executable(${program} EXCLUDE_FROM_ALL ${program}.cc)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE zebra PkgConfig::rocksdb)
endforeach()
