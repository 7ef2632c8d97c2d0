find_package(PkgConfig REQUIRED)

# mote_add_optional_library(NAME FOLDER [PKG_CONFIG_MODULE...]) makes the static library mote_NAME,
# or mote::NAME, from the folder's sources. Once installed, it is the component NAME.
function(mote_add_optional_library name folder)
  set(target mote_${name})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  add_library(${target} STATIC ${sources})
  add_library(mote::${name} ALIAS ${target})
  mote_configure_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} MOTE_MODULES "${ARGN}")
  set_property(GLOBAL APPEND PROPERTY MOTE_COMPONENTS ${name})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC mote)
  if(ARGN)
    pkg_check_modules(${target}_modules REQUIRED IMPORTED_TARGET ${ARGN})
    target_link_libraries(${target} PRIVATE PkgConfig::${target}_modules)
  endif()
endfunction()
