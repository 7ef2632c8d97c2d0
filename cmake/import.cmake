mote_add_optional_library(import src/import expat libdeflate libpng libjpeg libtiff-4>=4.5)
target_link_libraries(mote_import PRIVATE m)
