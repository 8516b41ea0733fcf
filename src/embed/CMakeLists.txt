# latch::latch: every layer and the Lua files in one static library. It links SDL, but not Lua,
# of which a process must have one only: the engine lists its own after latch::latch.

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${latch_SOURCE_DIR}/lua/*.lua)
add_custom_command(OUTPUT scripts.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${latch_SOURCE_DIR}/lua -DOUTPUT=scripts.c
    -P ${CMAKE_CURRENT_SOURCE_DIR}/scripts.cmake
  DEPENDS scripts.cmake ${scripts}
  VERBATIM)

add_library(latch STATIC preload.c ${CMAKE_CURRENT_BINARY_DIR}/scripts.c
  $<TARGET_OBJECTS:latch_core> $<TARGET_OBJECTS:latch_backend>
  $<TARGET_OBJECTS:latch_sdl> $<TARGET_OBJECTS:latch_bind>)
add_library(latch::latch ALIAS latch)
target_include_directories(latch
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${latch_SOURCE_DIR}/src)
target_link_libraries(latch
  PRIVATE $<BUILD_INTERFACE:latch_lua_headers> ${LATCH_SDL_LIBRARY} ${LATCH_MATH_LIBRARY})

if(latch_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/latch)
  write_basic_package_version_file(latch-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(TARGETS latch EXPORT latch-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES include/latch.h TYPE INCLUDE)
  install(EXPORT latch-targets NAMESPACE latch:: DESTINATION ${package})
  configure_file(latch-config.cmake.in latch-config.cmake @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/latch-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/latch-config-version.cmake DESTINATION ${package})
endif()
