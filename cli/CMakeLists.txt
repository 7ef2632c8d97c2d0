add_executable(mote_cli
  gpu.c inputs.c main.c messages.c options.c presets.c progress.c readers.c source.c)
mote_configure_target(mote_cli)
set_target_properties(mote_cli PROPERTIES
  OUTPUT_NAME mote RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(mote_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mote_cli PRIVATE mote mote_gl mote_egl m)

# mote_add_command(NAME SOURCES file... [LIBRARIES library...])
function(mote_add_command name)
  cmake_parse_arguments(PARSE_ARGV 1 command "" "" "SOURCES;LIBRARIES")
  target_sources(mote_cli PRIVATE ${command_SOURCES})
  target_link_libraries(mote_cli PRIVATE ${command_LIBRARIES})
  set_property(TARGET mote_cli APPEND_STRING PROPERTY COMMAND_TABLE "CLI_COMMAND(${name})\n")
endfunction()

# For a command whose packages are missing: mote_skip_command(play "libsdl2-dev")
function(mote_skip_command name packages)
  message(STATUS "Leaving out \"mote ${name}\", which needs ${packages}")
  set_property(TARGET mote_cli APPEND_STRING PROPERTY COMMAND_TABLE
    "CLI_LEFT_OUT(${name}, \"${packages}\")\n")
endfunction()

foreach(name render play edit import)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
mote_add_command(list SOURCES list.c)
mote_add_command(new SOURCES new.c)
mote_add_command(check SOURCES check.c)
mote_add_command(info SOURCES info.c csv.c)
mote_add_command(dump SOURCES dump.c csv.c)
mote_add_command(bench SOURCES bench.c steady_state.c)
mote_add_command(schema SOURCES format.c)
mote_add_command(reference SOURCES format.c)

get_target_property(command_table mote_cli COMMAND_TABLE)
file(CONFIGURE OUTPUT command_table.inc CONTENT "${command_table}")

set(effects ${PROJECT_SOURCE_DIR}/effects)
file(GLOB presets CONFIGURE_DEPENDS RELATIVE ${effects} ${effects}/*.mote.json)
file(GLOB_RECURSE textures CONFIGURE_DEPENDS RELATIVE ${effects} ${effects}/*.png)
# Sorted without the extension, so that "fire" comes before "fire-ring".
list(TRANSFORM presets REPLACE "\\.mote\\.json$" "")
list(SORT presets)
list(TRANSFORM presets APPEND .mote.json)
set(embedded ${presets} ${textures})
list(TRANSFORM embedded PREPEND ${effects}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(OUTPUT preset_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=preset_files.c -DNAME=cli_preset_files -DFOLDER=${effects}
    "-DFILES=${embedded}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${embedded_paths} VERBATIM)
target_sources(mote_cli PRIVATE preset_files.c)
