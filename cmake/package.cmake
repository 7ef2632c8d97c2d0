# The drop-in, the .deb and the source archive.

list(JOIN mote_level_features_3 , avx2_target)
list(JOIN mote_level_features_4 , avx512_target)
add_custom_target(mote_drop_in
  COMMAND ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} VERSION=${PROJECT_VERSION}
    LIBRARIES=${mote_header_libraries} TARGET_3=${avx2_target} TARGET_4=${avx512_target}
    ${PROJECT_SOURCE_DIR}/packaging/drop-in/generate ${PROJECT_BINARY_DIR}/drop-in
    ${mote_headers} ${mote_source_files}
  COMMENT "Generating drop-in/mote.c and drop-in/mote.h"
  VERBATIM)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "the mote authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Plays a readable effect file in a game or a window, and bakes it to pictures,\nsprite sheets and video. Holds the command, the libraries and their headers.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME mote-${PROJECT_VERSION})
string(REGEX REPLACE "[][+*?.()^$|]" "\\\\\\0" root "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${root}/(\\.git($|/)|build[^/]*/|campfire\\.gif)" "/node_modules/"
  "^${root}/web/[^/]*/(build|dist)/")
include(CPack)
