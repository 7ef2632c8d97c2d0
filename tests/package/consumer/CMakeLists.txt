# A game's build. It fetches mote when given MOTE_URL, and looks for an installed one otherwise.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(MOTE_URL)
  include(FetchContent)
  FetchContent_Declare(mote GIT_REPOSITORY ${MOTE_URL} GIT_TAG main)
  set(MOTE_BUILD_GL ON)
  FetchContent_MakeAvailable(mote)
else()
  find_package(mote 0.1 REQUIRED COMPONENTS egl export gl import)
  add_executable(optional optional.c)
  target_link_libraries(optional PRIVATE mote::egl mote::export mote::gl mote::import)
  add_executable(game_shared game.c)
  target_link_libraries(game_shared PRIVATE mote::mote_shared)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE mote::mote mote::gl)
