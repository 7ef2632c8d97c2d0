# The importers read strangers' files, so the sanitizers and fuzzers get them even without the tools.
if(NOT TARGET mote_import)
  include(${PROJECT_SOURCE_DIR}/cmake/optional_library.cmake)
  include(${PROJECT_SOURCE_DIR}/cmake/import.cmake)
endif()
