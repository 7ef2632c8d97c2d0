include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(mote_config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
set(system_libs "-lm -pthread")
set(static_libs "\${libdir}/libmote.a ${system_libs}")

# Paths in a .pc file start from the file itself, so that an installed tree can be moved.
function(mote_install_pkg_config name requires libs)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_include ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  string(REPLACE ">=" " >= " requires "${requires}")
  configure_file(packaging/mote.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(mote_install_libraries name)
  install(TARGETS ${name} ${ARGN} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE mote:: FILE ${name}-targets.cmake DESTINATION ${mote_config_dir})
endfunction()

if(MOTE_BUILD_SHARED)
  mote_install_libraries(mote mote_shared)
  mote_install_pkg_config(mote "" -lmote)
else()
  mote_install_libraries(mote)
  mote_install_pkg_config(mote "" "${static_libs}")
endif()

# The optional libraries call private functions of libmote, so they take the static one.
get_property(components GLOBAL PROPERTY MOTE_COMPONENTS)
foreach(name ${components})
  get_target_property(modules mote_${name} MOTE_MODULES)
  list(JOIN modules " " modules)
  mote_install_libraries(mote_${name})
  mote_install_pkg_config(mote_${name} "${modules}" "-lmote_${name} ${static_libs}")
  configure_file(packaging/component.cmake.in component-${name}.cmake @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/component-${name}.cmake DESTINATION ${mote_config_dir})
endforeach()

install(DIRECTORY include/mote TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

configure_package_config_file(packaging/mote-config.cmake.in mote-config.cmake
  INSTALL_DESTINATION ${mote_config_dir})
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mote-config.cmake ${PROJECT_BINARY_DIR}/mote-config-version.cmake
  DESTINATION ${mote_config_dir})

if(TARGET mote_cli)
  install(TARGETS mote_cli)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT mote.1
      COMMAND ${CMAKE_COMMAND} -DMOTE=$<TARGET_FILE:mote_cli> -DOUTPUT=mote.1
        -P ${PROJECT_SOURCE_DIR}/packaging/man_page.cmake
      DEPENDS mote_cli packaging/man_page.cmake VERBATIM)
    add_custom_target(mote_man_page ALL DEPENDS mote.1)
    install(FILES ${PROJECT_BINARY_DIR}/mote.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()
