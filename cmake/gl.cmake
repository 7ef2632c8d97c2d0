# The OpenGL renderer needs the Khronos headers, and no library.
find_path(MOTE_GLES_INCLUDE GLES3/gl3.h REQUIRED)
mote_add_optional_library(gl src/gl)
file(GLOB compute_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/gl/compute/*.c)
target_sources(mote_gl PRIVATE ${compute_sources})
target_include_directories(mote_gl SYSTEM PRIVATE ${MOTE_GLES_INCLUDE})
target_link_libraries(mote_gl PRIVATE m)
