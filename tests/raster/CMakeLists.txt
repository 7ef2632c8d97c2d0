add_library(raster_test_support STATIC support.c)
mote_configure_target(raster_test_support)
target_include_directories(raster_test_support PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(raster_test_support SYSTEM PRIVATE ${MOTE_STB_INCLUDE})
target_link_libraries(raster_test_support PRIVATE mote PkgConfig::cmocka)
# stb_image_write shifts bits out of an int.
target_compile_options(raster_test_support PRIVATE -fno-sanitize=shift)
mote_add_tests(raster_test_support)
