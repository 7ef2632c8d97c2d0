if(NOT MOTE_BUILD_TOOLS)
  return()
endif()

# With libglvnd, this one library reaches whichever kind of context is current.
pkg_check_modules(gles REQUIRED IMPORTED_TARGET glesv2)
add_library(gl_fixture STATIC fixture.c)
mote_configure_target(gl_fixture)
target_include_directories(gl_fixture PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gl_fixture PUBLIC mote_gl mote_egl PkgConfig::gles PkgConfig::cmocka)
mote_add_tests(gl_fixture)

# Mesa would otherwise offer its newest versions, and let a newer feature pass.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES
  ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLES_VERSION_OVERRIDE=3.0")

add_test(NAME gl/links
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links $<TARGET_FILE:mote> $<TARGET_FILE:mote_gl>)
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
add_test(NAME gl/snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets ${PROJECT_SOURCE_DIR}
  $<TARGET_FILE:mote_cli> ${CMAKE_C_COMPILER} ${flags} $<TARGET_FILE:mote> -lm -pthread)
