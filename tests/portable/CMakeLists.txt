add_executable(hash_presets hash_presets.c)
mote_configure_target(hash_presets)
target_link_libraries(hash_presets PRIVATE mote)

add_test(NAME portable/golden COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare $<TARGET_FILE:hash_presets>)
add_custom_target(refresh_golden
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare --refresh $<TARGET_FILE:hash_presets> VERBATIM)

if(MOTE_TEST_TOOLCHAINS)
  # package/from-git checks the hash with gcc -O0.
  foreach(variant clang-O0 clang-O3 aarch64 drop-in-gcc drop-in-clang)
    add_test(NAME portable/${variant} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rebuild ${variant} ${variant})
    set_tests_properties(portable/${variant} PROPERTIES LABELS toolchain)
  endforeach()
endif()
