find_package(PkgConfig REQUIRED)
pkg_check_modules(png_peer IMPORTED_TARGET epoxy libpng)
if(NOT TARGET mote_export OR NOT png_peer_FOUND)
  return()
endif()

mote_add_bench(export main.c ../raster/scenes.c ../raster/llvmpipe.c)
target_include_directories(bench_export PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_export PRIVATE mote_export PkgConfig::png_peer)
