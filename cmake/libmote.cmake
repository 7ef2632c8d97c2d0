find_path(MOTE_JSMN_INCLUDE jsmn.h REQUIRED)
find_path(MOTE_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
find_package(Threads REQUIRED)

set(mote_layers base effect compile sim draw raster stage)
list(TRANSFORM mote_layers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE mote_sources CONFIGURE_DEPENDS ${patterns})
set(mote_simd_sources ${mote_sources})
list(FILTER mote_sources EXCLUDE REGEX "\\.simd\\.c$")
list(FILTER mote_simd_sources INCLUDE REGEX "\\.simd\\.c$")

# Each *.simd.c file is compiled once for every level of src/base/cpu.h that the target has.
set(mote_level_flags_3 -mavx2 -mpopcnt)
set(mote_level_flags_4 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mpopcnt)
include(CheckCSourceCompiles)
foreach(level 1 2 3 4)
  set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  check_c_source_compiles("#include \"base/cpu.h\"
    _Static_assert(MOTE_TOP_LEVEL >= ${level}, \"\");
    int main(void) { return 0; }" MOTE_HAS_LEVEL_${level})
  if(NOT MOTE_HAS_LEVEL_${level})
    break()
  endif()
  foreach(source ${mote_simd_sources})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${source})
    set(wrapper ${PROJECT_BINARY_DIR}/level${level}/${name})
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "#define MOTE_LEVEL ${level}\n#include \"${name}\"\n")
    set_source_files_properties(${wrapper} PROPERTIES COMPILE_OPTIONS "${mote_level_flags_${level}}")
    list(APPEND mote_sources ${wrapper})
  endforeach()
endforeach()

add_library(mote STATIC ${mote_sources})
add_library(mote::mote ALIAS mote)
mote_configure_target(mote)
target_include_directories(mote
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(mote SYSTEM PRIVATE ${MOTE_JSMN_INCLUDE} ${MOTE_STB_INCLUDE})
target_link_libraries(mote PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
