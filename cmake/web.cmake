# The npm package and the editor. They are built once "scripts/setup web" has installed their tools,
# so that nothing else needs Node, and no build needs the network.
set(mote_web ${PROJECT_SOURCE_DIR}/web)
file(GLOB mote_web_tools CONFIGURE_DEPENDS ${mote_web}/node_modules/.package-lock.json)
if(NOT mote_web_tools)
  return()
endif()

list(TRANSFORM mote_layers REPLACE ".+" "src/\\0/*" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${patterns} src/gl/* include/* web/wasm/* web/package/src/*)
add_custom_command(OUTPUT ${mote_web}/package/dist/mote.wasm
  COMMAND npm run --silent build --workspace package
  DEPENDS ${inputs} ${mote_web_tools} web/package/build-package
  WORKING_DIRECTORY ${mote_web} COMMENT "Building the npm package" VERBATIM)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS effects/* web/editor/src/*)
file(GLOB settings CONFIGURE_DEPENDS web/editor/*.*)
add_custom_command(OUTPUT ${mote_web}/editor/dist/index.html
  COMMAND npm run --silent build --workspace editor
  DEPENDS ${inputs} ${settings} ${mote_web}/package/dist/mote.wasm
  WORKING_DIRECTORY ${mote_web} COMMENT "Building the editor" VERBATIM)
add_custom_target(mote_web ALL DEPENDS ${mote_web}/editor/dist/index.html)
