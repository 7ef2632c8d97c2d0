include(../support/support.cmake)
mote_add_tests(test_support Threads::Threads)

if(TARGET test_core_files)
  # localedef warns of the missing categories, and writes the locale all the same.
  set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
  file(MAKE_DIRECTORY ${locales})
  execute_process(COMMAND localedef --force --quiet -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale ${locales}/comma
    ERROR_QUIET)
  target_compile_definitions(test_core_files PRIVATE LOCALES="${locales}")
endif()
