include(../support/support.cmake)
include(library.cmake)

add_library(import_test_support STATIC foreign.c)
mote_configure_target(import_test_support)
target_compile_definitions(import_test_support PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
target_link_libraries(import_test_support PUBLIC test_support mote_import PkgConfig::deflate)
mote_add_tests(import_test_support)

if(TARGET mote_cli)
  add_test(NAME import/command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command $<TARGET_FILE:mote_cli>)
endif()
