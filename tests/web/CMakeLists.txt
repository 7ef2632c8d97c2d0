# The tests themselves are TypeScript, under web/.
if(NOT TARGET mote_web)
  return()
endif()

function(mote_add_web_test name)
  add_test(NAME web/${name} COMMAND npm run --silent ${ARGN} WORKING_DIRECTORY ${mote_web})
  set_tests_properties(web/${name} PROPERTIES ENVIRONMENT MOTE=$<TARGET_FILE:mote_cli>)
endfunction()

mote_add_web_test(package test:package)
mote_add_web_test(edit test:edit)
mote_add_web_test(editor test --workspace editor)
