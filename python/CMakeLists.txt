find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS binding/*.cc)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOSTRIP NOMINSIZE ${sources}
                    ${PROJECT_SOURCE_DIR}/tools/simd_targets.cc)
target_compile_options(nanobind-static PRIVATE -w)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(_core PRIVATE ZEBRA_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE zebra)

if(SKBUILD)
  install(TARGETS _core DESTINATION zebra_table COMPONENT python)
  install(TARGETS zebra_command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()

# Lays the package out in this folder of the build tree, to be put on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/zebra_table)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
set(package_source ${CMAKE_CURRENT_SOURCE_DIR}/zebra_table)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${package_source} zebra_table/*.py)
foreach(module ${modules})
  cmake_path(GET module PARENT_PATH folder)
  file(MAKE_DIRECTORY ${package}/${folder})
  file(CREATE_LINK ${package_source}/${module} ${package}/${module} SYMBOLIC)
endforeach()

# What pip makes of [project.scripts], beside the zebra command.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/zebra-convert
     CONTENT "#!${Python_EXECUTABLE}\nfrom zebra_table._convert import main\nraise SystemExit(main())\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                      WORLD_READ WORLD_EXECUTE)
