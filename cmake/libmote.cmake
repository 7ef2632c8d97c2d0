# Header-only, so the build machine's copies serve every target. They are copied aside, because
# a cross compiler must not see the other headers of /usr/include.
find_path(MOTE_JSMN_INCLUDE jsmn.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(MOTE_STB_INCLUDE stb_image.h PATHS /usr/include PATH_SUFFIXES stb
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(mote_header_libraries ${PROJECT_BINARY_DIR}/header-libraries)
configure_file(${MOTE_JSMN_INCLUDE}/jsmn.h ${mote_header_libraries}/jsmn.h COPYONLY)
configure_file(${MOTE_STB_INCLUDE}/stb_image.h ${mote_header_libraries}/stb_image.h COPYONLY)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  find_package(Threads REQUIRED)
endif()

set(mote_layers base effect compile sim draw raster stage)
list(TRANSFORM mote_layers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE mote_sources CONFIGURE_DEPENDS ${patterns})
set(mote_source_files ${mote_sources})
set(mote_simd_sources ${mote_sources})
list(FILTER mote_sources EXCLUDE REGEX "\\.simd\\.c$")
list(FILTER mote_simd_sources INCLUDE REGEX "\\.simd\\.c$")

# Each *.simd.c file is compiled once for every level of src/base/cpu.h that the target has.
set(mote_level_features_1 "")
set(mote_level_features_2 "")
set(mote_level_features_3 avx2 popcnt)
set(mote_level_features_4 avx512f avx512dq avx512bw avx512vl popcnt)
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
foreach(level 1 2 3 4)
  check_c_source_compiles("#include \"base/cpu.h\"
    _Static_assert(MOTE_TOP_LEVEL >= ${level}, \"\");
    int main(void) { return 0; }" MOTE_HAS_LEVEL_${level})
  if(NOT MOTE_HAS_LEVEL_${level})
    break()
  endif()
  list(TRANSFORM mote_level_features_${level} PREPEND -m OUTPUT_VARIABLE flags)
  foreach(source ${mote_simd_sources})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${source})
    set(wrapper ${PROJECT_BINARY_DIR}/level${level}/${name})
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "#define MOTE_LEVEL ${level}\n#include \"${name}\"\n")
    set_source_files_properties(${wrapper} PROPERTIES COMPILE_OPTIONS "${flags}")
    list(APPEND mote_sources ${wrapper})
  endforeach()
endforeach()
unset(CMAKE_REQUIRED_INCLUDES)

add_library(mote_objects OBJECT ${mote_sources})
mote_configure_target(mote_objects)
target_include_directories(mote_objects PRIVATE include src)
target_include_directories(mote_objects SYSTEM PRIVATE ${mote_header_libraries})

# The public headers of libmote, each after those that it includes.
set(mote_headers mote.h inspect.h scene.h render.h stage.h)
list(TRANSFORM mote_headers PREPEND ${PROJECT_SOURCE_DIR}/include/mote/)

function(mote_add_library target type)
  add_library(${target} ${type} $<TARGET_OBJECTS:mote_objects>)
  add_library(mote::${target} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE
    $<TARGET_NAME_IF_EXISTS:Threads::Threads> $<$<BOOL:${UNIX}>:m>)
endfunction()

# A DLL's exports come from a list, so that its objects can be those of the static library.
function(mote_list_exports target)
  set(exports "EXPORTS\n")
  foreach(header ${mote_headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nMOTE_API [^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]([a-z0-9_]+)$" "\\1\n")
    string(APPEND exports ${declarations})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${mote_headers})
  file(CONFIGURE OUTPUT mote.def CONTENT "${exports}")
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/mote.def)
endfunction()

mote_add_library(mote STATIC)
if(MOTE_BUILD_SHARED)
  mote_add_library(mote_shared SHARED)
  # Before 1.0, a minor release may change the ABI.
  set_target_properties(mote_shared PROPERTIES OUTPUT_NAME mote VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WIN32)
    set_target_properties(mote_shared PROPERTIES ARCHIVE_OUTPUT_NAME mote_shared)
    mote_list_exports(mote_shared)
    # Or the DLL would need GCC's own beside it.
    target_link_options(mote_shared PRIVATE $<$<C_COMPILER_ID:GNU>:-static-libgcc>)
  endif()
endif()
