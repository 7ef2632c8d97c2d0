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

# Real effect files of other engines, with their runtimes' statistics, where they are at hand.
# Each source is a test of its own, so that they spread over the cores.
set(shared ${PROJECT_SOURCE_DIR}/../shared)
file(GLOB sources LIST_DIRECTORIES true RELATIVE ${shared} ${shared}/corpus/*/*)
foreach(source ${sources})
  file(GLOB_RECURSE statistics ${shared}/${source}/*.expect.json)
  if(statistics AND MOTE_TEST_TOOLCHAINS)
    list(LENGTH statistics count)
    add_test(NAME ${source}
      COMMAND python3 ${shared}/tools/compare-corpus $<TARGET_FILE:mote_cli> ${shared}/${source})
    set_tests_properties(${source} PROPERTIES LABELS toolchain COST ${count})
  endif()
endforeach()
