# mote.wasm: libmote, the OpenGL renderer, and the glue that package/src calls.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.cmake)
project(mote_wasm LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for scripts/lint

# Small code, but for what runs for each particle or page.
set(CMAKE_C_FLAGS_RELEASE "-Oz -flto -DNDEBUG -DMOTE_WITHOUT_HELP -Wno-bool-conversion")
get_filename_component(top ../.. ABSOLUTE)
add_subdirectory(${top} mote)
get_target_property(hot mote_objects SOURCES)
list(FILTER hot INCLUDE REGEX "/sim/(op_loops|interpreter|kernels|records|flock)\\.simd\\.c$")
set_property(SOURCE ${hot} DIRECTORY ${top} APPEND PROPERTY COMPILE_OPTIONS -Os)
set_property(SOURCE ${top}/src/effect/schema.c ${top}/src/compile/reference.c DIRECTORY ${top}
  PROPERTY HEADER_FILE_ONLY ON)
set_property(SOURCE libc.c PROPERTY COMPILE_OPTIONS -fno-lto -fno-builtin)

# Copied aside, because the compiler must not see the other headers of /usr/include.
find_path(MOTE_GLES_INCLUDE GLES3/gl3.h PATHS /usr/include REQUIRED)
file(COPY ${MOTE_GLES_INCLUDE}/GLES3 ${MOTE_GLES_INCLUDE}/KHR DESTINATION khronos)

file(GLOB sources CONFIGURE_DEPENDS *.c ${top}/src/gl/*.c ${top}/src/gl/webgl/*.c)
add_executable(mote_wasm ${sources})
mote_configure_target(mote_wasm)
set_target_properties(mote_wasm PROPERTIES OUTPUT_NAME mote.wasm)
set_target_properties(mote_wasm mote_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_include_directories(mote_wasm PRIVATE ${top}/src)
target_include_directories(mote_wasm SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/khronos)
target_link_libraries(mote_wasm PRIVATE mote)

# The exports are the functions that the TypeScript declares.
set(declarations ${top}/web/package/src/exports.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(STRINGS ${declarations} exports REGEX "^  [a-z][a-z0-9_]*: \\(")
list(TRANSFORM exports REPLACE "^  ([a-z0-9_]+).*" "LINKER:--export=\\1")
# A stack that overflows traps, since it comes first. The data after it stay below 1 MiB, where
# their addresses are short, and the heap below 2 GiB, where they are positive in JavaScript.
target_link_options(mote_wasm PRIVATE -mexec-model=reactor ${exports}
  LINKER:--import-undefined,--strip-debug,--stack-first,-z,stack-size=917504,--max-memory=2147483648)
# The package sets no raycast function, so the code that calls one is never reached.
target_link_options(mote_wasm PRIVATE LINKER:--wrap=mote_cast_rays)
# These three of LLVM's choices suit WebAssembly badly: together they cost 2% of the download.
# -O0 only keeps Clang from running wasm-opt itself.
target_link_options(mote_wasm PRIVATE -O0
  -Wl,-mllvm,-disable-lsr,-mllvm,-inline-threshold=-20,-mllvm,-enable-merge-functions)
add_custom_command(TARGET mote_wasm POST_BUILD
  COMMAND wasm-opt mote.wasm -o mote.wasm --low-memory-unused --flatten --rereloop -Oz
    -Oz --merge-similar-functions -Oz
    --strip-producers --strip-target-features)

file(GLOB tables CONFIGURE_DEPENDS ${top}/src/effect/*keys.c ${top}/src/effect/modules/*.c)
list(APPEND tables ${CMAKE_CURRENT_SOURCE_DIR}/schema/main.c ${top}/src/effect/schema.c
  ${top}/src/effect/object.c ${top}/src/base/text.c ${top}/src/base/memory.c)
add_custom_command(OUTPUT schema.json DEPENDS ${tables} ${top}/src/effect/keys.h
  COMMAND clang -I${top}/include -I${top}/src -ffunction-sections -Wl,--gc-sections ${tables}
    -o print_schema
  COMMAND ./print_schema >schema.json)
add_custom_target(schema ALL DEPENDS schema.json)
