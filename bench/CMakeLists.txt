# mote_add_bench(NAME source...) makes the program bench/bench_NAME in the build folder.
function(mote_add_bench name)
  add_executable(bench_${name} ${ARGN})
  mote_configure_target(bench_${name})
  target_link_libraries(bench_${name} PRIVATE mote m)
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB benchmarks CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(benchmark ${benchmarks})
  get_filename_component(folder ${benchmark} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
