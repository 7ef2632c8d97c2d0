set(MOTE_TEST_SUITES "*" CACHE STRING "The folders of tests/ to build")
set(MOTE_TEST_FILES "*" CACHE STRING "A pattern for the NAME of the test_NAME.c files to build")

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# This one check makes the renderer's kernels over ten times slower to compile.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=.*undefined")
  list(FILTER mote_sources INCLUDE REGEX "/raster/.*\\.simd\\.c$")
  set_property(SOURCE ${mote_sources} DIRECTORY ${PROJECT_SOURCE_DIR}
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()

# Each test_NAME.c in the calling folder becomes the test FOLDER/NAME, linked to the arguments.
function(mote_add_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS test_${MOTE_TEST_FILES}.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "" name ${name})
    set(target test_${folder}_${name})
    add_executable(${target} ${source})
    mote_configure_target(${target})
    target_compile_options(${target} PRIVATE -Wno-error -Wno-unused-parameter)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${target} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${ARGN} mote PkgConfig::cmocka m)
    add_test(NAME ${folder}/${name} COMMAND ${target})
  endforeach()
endfunction()

list(TRANSFORM MOTE_TEST_SUITES APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
file(GLOB suites CONFIGURE_DEPENDS ${patterns})
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(MOTE_TEST_TOOLCHAINS)
  foreach(preset asan tsan)
    add_test(NAME sanitize/${preset} COMMAND ${PROJECT_SOURCE_DIR}/scripts/check ${preset})
    set_tests_properties(sanitize/${preset} PROPERTIES LABELS toolchain)
  endforeach()
endif()
