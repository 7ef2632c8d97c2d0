if(NOT MOTE_BUILD_TOOLS)
  return()
endif()

mote_add_tests()
target_sources(test_cli_csv PRIVATE ${PROJECT_SOURCE_DIR}/cli/csv.c)
target_include_directories(test_cli_csv PRIVATE ${PROJECT_SOURCE_DIR}/cli)

foreach(name gpu usage faults dump same-bits presets inspect manual)
  add_test(NAME cli/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} $<TARGET_FILE:mote_cli>)
endforeach()
