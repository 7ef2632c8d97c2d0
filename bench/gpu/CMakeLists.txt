mote_add_bench(gpu main.c)
target_include_directories(bench_gpu SYSTEM PRIVATE ${MOTE_GLES_INCLUDE})
target_link_libraries(bench_gpu PRIVATE mote_gl mote_egl)
