pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
mote_add_command(play
  SOURCES play/command.c play/controls.c play/overlay.c play/player.c play/software.c
    play/window.c
  LIBRARIES mote_gl mote_export PkgConfig::sdl2)
target_include_directories(mote_cli SYSTEM PRIVATE ${MOTE_STB_INCLUDE} ${MOTE_GLES_INCLUDE})
