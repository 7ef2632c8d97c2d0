# Language and warning settings for one of our own targets.
function(mote_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /experimental:c11atomics)
    return()
  endif()
  # A fused multiply-add, or the -ffast-math of a game that builds mote, would change the bits.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wno-missing-field-initializers
    $<$<BOOL:${MOTE_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
