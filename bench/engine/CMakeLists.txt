set(cli ${PROJECT_SOURCE_DIR}/cli)
mote_add_bench(engine main.c features.c reading.c scale.c simulation.c workloads.c
  ${cli}/messages.c ${cli}/progress.c ${cli}/steady_state.c)
target_include_directories(bench_engine PRIVATE ${cli})
target_compile_definitions(bench_engine PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
