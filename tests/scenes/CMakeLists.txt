include(../support/support.cmake)

add_library(scenes_test_support STATIC support.c)
mote_configure_target(scenes_test_support)
target_compile_definitions(scenes_test_support PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(scenes_test_support PUBLIC test_support)
mote_add_tests(scenes_test_support)
