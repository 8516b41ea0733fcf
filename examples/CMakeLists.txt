# example_host: a small engine that embeds Lua, links latch statically and lets scripts draw.

find_path(SDL2_GFX_INCLUDE_DIR SDL2_gfxPrimitives.h PATH_SUFFIXES SDL2 REQUIRED)
find_library(SDL2_GFX_LIBRARY SDL2_gfx REQUIRED)

add_executable(example_host host/main.c host/screen.c)
set_target_properties(example_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${latch_BINARY_DIR})
target_include_directories(example_host SYSTEM PRIVATE ${SDL2_GFX_INCLUDE_DIR})
target_link_libraries(example_host PRIVATE latch::latch latch_lua ${SDL2_GFX_LIBRARY} SDL2::SDL2)
