# What the specs in spec/sdl need of C: Lua modules that play the host, the pads and the rest of
# the desktop, and a program that embeds Lua.

find_package(X11 REQUIRED)

foreach(module host pushed pads desktop ime cocoa)
  latch_add_lua_module(spec_${module} ${module}.c)
  target_link_libraries(spec_${module} PRIVATE SDL2::SDL2)
endforeach()
target_link_libraries(spec_desktop PRIVATE X11::X11 X11::Xtst)

# Only the rig for pads needs this one, and it installs umockdev.
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(UMOCKDEV QUIET IMPORTED_TARGET umockdev-1.0 gobject-2.0)
endif()
if(UMOCKDEV_FOUND)
  latch_add_lua_module(spec_nodes nodes.c)
  target_link_libraries(spec_nodes PRIVATE SDL2::SDL2 PkgConfig::UMOCKDEV)
endif()

# The backend is the one layer that another thread enters, so it alone is compiled again.
if(TARGET latch_core)
  file(GLOB_RECURSE backend CONFIGURE_DEPENDS ${latch_SOURCE_DIR}/src/backend/sdl/*.c)
  add_executable(threaded_host threaded_host.c ${backend})
  set_target_properties(threaded_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${latch_BINARY_DIR})
  target_link_libraries(threaded_host PRIVATE latch_core latch_backend latch_bind latch_lua SDL2::SDL2)
  if(NOT LATCH_SANITIZE AND NOT LATCH_COVERAGE)
    target_compile_options(threaded_host PRIVATE -fsanitize=thread -g)
    target_link_options(threaded_host PRIVATE -fsanitize=thread)
  endif()
endif()
