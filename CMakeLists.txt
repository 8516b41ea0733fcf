cmake_minimum_required(VERSION 3.21)
project(latch VERSION 1.1.0 DESCRIPTION "Input for Lua games" LANGUAGES C)

option(LATCH_MODULE "Build the Lua module, latch/core.so" ${PROJECT_IS_TOP_LEVEL})
option(LATCH_STATIC "Build latch::latch, the static library for C engines" ON)
option(LATCH_LUAJIT "Look for LuaJIT instead of Lua 5.4" OFF)
option(LATCH_SPECS "Build the native parts of the specs and fuzzers" OFF)
option(LATCH_BENCHMARK "Build the native part of the benchmark" OFF)
option(LATCH_EXAMPLES "Build the examples' host" OFF)
option(LATCH_WERROR "Treat warnings as errors" OFF)
option(LATCH_COVERAGE "Count executed lines for gcov" OFF)
set(LATCH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(LATCH_LUA_INCLUDE_DIR "" CACHE PATH "The folder of lua.h, instead of looking for one")
set(LATCH_LUA_LIBRARY "" CACHE FILEPATH "The library that goes with LATCH_LUA_INCLUDE_DIR")

# Compiler settings. They reach the folders below this one, and never a parent project.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  # A fused multiply-add rounds differently, and packed steps must agree across platforms.
  add_compile_options(-ffp-contract=off -fno-math-errno $<$<PLATFORM_ID:Linux>:-fno-plt>)
  # GCC packs a vector's x and y into one register by way of memory, which costs more than it saves.
  add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)
endif()
if(MINGW)
  add_compile_options(-Wno-float-conversion) # raised inside its own isnan and isinf
endif()
if(LATCH_WERROR)
  add_compile_options(-Werror)
endif()
if(LATCH_SANITIZE)
  add_compile_options(-fsanitize=${LATCH_SANITIZE} -fno-sanitize-recover=all)
  add_compile_options(-fno-omit-frame-pointer -g)
  # A module that stays loaded keeps its names in leak reports.
  add_link_options(-fsanitize=${LATCH_SANITIZE} LINKER:-z,nodelete)
endif()
if(LATCH_COVERAGE)
  add_compile_options(--coverage)
  add_link_options(--coverage)
endif()

# Dependencies. A program links `latch_lua`; a module takes Lua from the program that loads it,
# and so needs only `latch_lua_headers`. SDL is `SDL2::SDL2`, a parent project's if it has one.

if(LATCH_LUA_INCLUDE_DIR)
  set(LUA_INCLUDE_DIR ${LATCH_LUA_INCLUDE_DIR})
  set(LUA_LIBRARIES ${LATCH_LUA_LIBRARY})
elseif(LATCH_LUAJIT)
  find_path(LUAJIT_INCLUDE_DIR luajit.h PATH_SUFFIXES luajit-2.1 luajit REQUIRED)
  find_library(LUAJIT_LIBRARY NAMES luajit-5.1 lua51 REQUIRED)
  set(LUA_INCLUDE_DIR ${LUAJIT_INCLUDE_DIR})
  set(LUA_LIBRARIES ${LUAJIT_LIBRARY})
else()
  find_package(Lua 5.4 EXACT REQUIRED)
endif()
add_library(latch_lua_headers INTERFACE)
target_include_directories(latch_lua_headers SYSTEM INTERFACE ${LUA_INCLUDE_DIR})
add_library(latch_lua INTERFACE)
target_link_libraries(latch_lua INTERFACE latch_lua_headers ${LUA_LIBRARIES})

if(NOT TARGET SDL2::SDL2)
  find_package(SDL2 REQUIRED CONFIG)
endif()
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H) # unused, and most of the time that SDL.h takes
set(LATCH_MATH_LIBRARY $<$<BOOL:${UNIX}>:m>)

# Makes the object libraries PREFIX_core, PREFIX_backend, PREFIX_sdl and PREFIX_bind. Only the third
# sees SDL's headers, and only the last Lua's.
function(latch_add_layers prefix)
  set(src ${latch_SOURCE_DIR}/src)
  file(GLOB_RECURSE core CONFIGURE_DEPENDS ${src}/core/*.c)
  file(GLOB backend CONFIGURE_DEPENDS ${src}/backend/*.c)
  file(GLOB_RECURSE sdl CONFIGURE_DEPENDS ${src}/backend/sdl/*.c)
  file(GLOB bind CONFIGURE_DEPENDS ${src}/bind/*.c)
  foreach(layer core backend sdl bind)
    add_library(${prefix}_${layer} OBJECT EXCLUDE_FROM_ALL ${${layer}})
    target_include_directories(${prefix}_${layer} PUBLIC ${src})
  endforeach()
  target_link_libraries(${prefix}_core PUBLIC ${LATCH_MATH_LIBRARY})
  target_link_libraries(${prefix}_sdl PRIVATE SDL2::SDL2)
  target_link_libraries(${prefix}_bind PRIVATE latch_lua_headers)
endfunction()

# Makes TARGET from the sources that follow, where `require "TARGET"` finds it in the build folder.
function(latch_add_lua_module target)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${latch_BINARY_DIR})
  target_link_libraries(${target} PRIVATE $<IF:$<BOOL:${WIN32}>,latch_lua,latch_lua_headers>)
  target_link_options(${target} PRIVATE $<$<BOOL:${APPLE}>:LINKER:-undefined,dynamic_lookup>)
endfunction()

include(GNUInstallDirs)

if(LATCH_MODULE)
  latch_add_layers(latch_module)
  latch_add_lua_module(latch_module)
  set(layers latch_module_core latch_module_backend latch_module_sdl latch_module_bind)
  target_link_libraries(latch_module PRIVATE ${layers})
  target_link_options(latch_module PRIVATE $<$<STREQUAL:${CMAKE_EXECUTABLE_FORMAT},ELF>:LINKER:-z,nodelete>)
  set_target_properties(latch_module PROPERTIES
    OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${latch_BINARY_DIR}/latch)

  include(CheckIPOSupported)
  if(NOT DEFINED LATCH_LTO)
    check_ipo_supported(RESULT supported)
    option(LATCH_LTO "Optimise a release build of the module across files" ${supported})
  endif()
  set_target_properties(latch_module ${layers}
    PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${LATCH_LTO})

  set(lua_version $<IF:$<BOOL:${LATCH_LUAJIT}>,5.1,5.4>)
  set(LATCH_INSTALL_CMODDIR lib/lua/${lua_version} CACHE STRING "Where Lua looks for C modules")
  set(LATCH_INSTALL_LMODDIR share/lua/${lua_version} CACHE STRING "Where Lua looks for Lua modules")
  install(TARGETS latch_module DESTINATION ${LATCH_INSTALL_CMODDIR}/latch)
  install(DIRECTORY lua/latch DESTINATION ${LATCH_INSTALL_LMODDIR} FILES_MATCHING PATTERN *.lua)
endif()

if(LATCH_STATIC)
  # Objects made for link-time optimisation suit one compiler only, so these are a second set.
  latch_add_layers(latch)
  add_subdirectory(src/embed)
endif()

if(LATCH_SPECS)
  foreach(folder spec/native spec/fuzz spec/reliability)
    if(EXISTS ${latch_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
if(LATCH_BENCHMARK)
  add_subdirectory(spec/bench)
endif()
if(LATCH_EXAMPLES AND EXISTS ${latch_SOURCE_DIR}/examples/CMakeLists.txt)
  add_subdirectory(examples)
endif()
