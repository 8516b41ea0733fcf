# An engine that links latch statically: from LATCH_SOURCE if that is given, else as installed.
cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES C CXX)

if(LATCH_SOURCE)
  add_subdirectory(${LATCH_SOURCE} latch)
else()
  find_package(latch 1 REQUIRED CONFIG)
endif()
find_package(Lua 5.4 EXACT REQUIRED)

add_executable(engine engine.cpp)
target_include_directories(engine PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(engine PRIVATE latch::latch ${LUA_LIBRARIES})
