mote_add_bench(gl main.c)
target_link_libraries(bench_gl PRIVATE mote_gl mote_egl)
