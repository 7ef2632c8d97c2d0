if(NOT MOTE_BUILD_TOOLS)
  return()
endif()

add_library(export_test_support STATIC support.c)
mote_configure_target(export_test_support)
target_link_libraries(export_test_support PUBLIC mote_export PkgConfig::cmocka)
mote_add_tests(export_test_support)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME export/command COMMAND ${here}/command $<TARGET_FILE:mote_cli>)
add_test(NAME export/pixi
  COMMAND ${here}/pixi/run $<TARGET_FILE:mote_cli> ${CMAKE_CURRENT_BINARY_DIR}/pixi)
