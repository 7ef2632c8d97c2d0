if(NOT TARGET mote_web)
  mote_skip_command(edit "the web tools with scripts/setup web")
  return()
endif()

find_library(MOTE_CIVETWEB civetweb REQUIRED)
pkg_check_modules(edit_modules REQUIRED IMPORTED_TARGET libcjson libdeflate)
add_custom_command(OUTPUT page_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_files.c -DNAME=edit_page_files
    -DFOLDER=${mote_web}/editor/dist -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake mote_web ${mote_web}/editor/dist/index.html VERBATIM)
file(GLOB sources CONFIGURE_DEPENDS edit/*.c)
mote_add_command(edit SOURCES ${sources} page_files.c
  LIBRARIES mote_export mote_import ${MOTE_CIVETWEB} PkgConfig::edit_modules Threads::Threads)
