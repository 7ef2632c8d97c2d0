add_test(NAME structure/layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers $<TARGET_OBJECTS:mote_objects>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS)
add_test(NAME structure/headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME structure/links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
if(MOTE_BUILD_SHARED)
  # Debug, sanitizer and coverage builds bring symbols of their own.
  add_test(NAME structure/symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols
    $<TARGET_FILE:mote> $<TARGET_FILE:mote_shared> ${mote_headers})
  set_tests_properties(structure/symbols PROPERTIES DISABLED $<NOT:$<CONFIG:Release>>)
endif()
