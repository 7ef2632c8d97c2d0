cmake_minimum_required(VERSION 3.21)
project(mote VERSION 0.1.0 DESCRIPTION "Particle effects for any game" LANGUAGES C)

option(MOTE_BUILD_TOOLS "Build the command line and the optional libraries" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_BUILD_SHARED "Build libmote as a shared library too" ${MOTE_BUILD_TOOLS})
option(MOTE_BUILD_GL "Build the OpenGL renderer, as the tools do" OFF)
option(MOTE_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_BUILD_TESTS "Build the tests" OFF)
option(MOTE_BUILD_EXAMPLES "Build the examples, as the tests do" OFF)
option(MOTE_BUILD_BENCH "Build the benchmarks" OFF)
option(MOTE_TEST_TOOLCHAINS "Add the slow tests that rebuild mote in other ways" OFF)
option(MOTE_WARNINGS_AS_ERRORS "Fail on compiler warnings in the source" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/libmote.cmake)
include(cmake/optional_library.cmake)

if(MOTE_BUILD_GL OR MOTE_BUILD_TOOLS)
  include(cmake/gl.cmake)
endif()

if(MOTE_BUILD_TOOLS)
  find_package(PkgConfig REQUIRED)
  mote_add_optional_library(egl src/gl/egl egl)
  include(cmake/export.cmake)
  include(cmake/import.cmake)
  include(cmake/web.cmake)
  add_subdirectory(cli) # last: its commands link the optional libraries
endif()

if(MOTE_BUILD_TOOLS AND (MOTE_BUILD_EXAMPLES OR MOTE_BUILD_TESTS))
  add_subdirectory(examples)
endif()

if(MOTE_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(MOTE_INSTALL)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()

if(MOTE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
