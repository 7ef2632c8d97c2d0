if(NOT MOTE_BUILD_TOOLS)
  return()
endif()

pkg_check_modules(desktop REQUIRED IMPORTED_TARGET x11 sdl2)
add_library(play_desktop STATIC desktop.c ${PROJECT_SOURCE_DIR}/cli/play/controls.c)
mote_configure_target(play_desktop)
target_include_directories(play_desktop PUBLIC ${PROJECT_SOURCE_DIR}/cli)
target_include_directories(play_desktop SYSTEM PUBLIC ${MOTE_STB_INCLUDE})
target_compile_definitions(play_desktop PUBLIC
  MOTE_COMMAND="$<TARGET_FILE:mote_cli>" MOTE_EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
target_link_libraries(play_desktop PUBLIC mote PkgConfig::desktop PkgConfig::cmocka)

# CTest puts this before each test program: a display and a folder of its own.
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_SOURCE_DIR}/on-display)
mote_add_tests(play_desktop)
