mote_add_optional_library(export src/export libdeflate libwebp cgif)
target_include_directories(mote_export SYSTEM PRIVATE ${MOTE_STB_INCLUDE})
target_link_libraries(mote_export PRIVATE Threads::Threads m)
