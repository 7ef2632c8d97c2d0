if(NOT MOTE_BUILD_TOOLS)
  return()
endif()

include(../support/support.cmake)
add_library(gpu_fixture STATIC driver.c twins.c)
mote_configure_target(gpu_fixture)
target_link_libraries(gpu_fixture PUBLIC test_support mote_gl mote_egl)
mote_add_tests(gpu_fixture)

# Mesa would otherwise offer its newest versions, and let a newer feature pass.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=4.3")
foreach(name operations drawing)
  if(TARGET test_gpu_${name})
    add_test(NAME gpu/${name}_es COMMAND test_gpu_${name})
    set_tests_properties(gpu/${name}_es PROPERTIES
      ENVIRONMENT "MOTE_TEST_ES=1;MESA_GLES_VERSION_OVERRIDE=3.1")
  endif()
endforeach()
