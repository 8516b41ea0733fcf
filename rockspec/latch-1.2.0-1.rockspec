rockspec_format = "3.0"
package = "latch"
version = "1.2.0-1"

-- rockspec/release makes this archive, and packs it into the source rock.
source = { url = "file://latch-1.2.0.tar.gz" }

description = {
  summary = "Input for games: every press is seen exactly once, at any frame rate",
  detailed = [[
    latch turns keyboards, mice, touch screens and gamepads into named actions, with fixed steps,
    contexts, rebinding, replays and rollback. It runs on SDL2, under Lua 5.4, 5.5, 5.1 or LuaJIT.
  ]],
  license = "MIT",
  labels = { "game", "input", "sdl" },
}

-- LuaRocks counts LuaJIT as 5.1. CMake looks for SDL2, unless the environment has LATCH_SDL=OFF.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6" }

build = {
  type = "cmake",
  variables = {
    LATCH_STATIC = "OFF",
    LATCH_LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    LATCH_INSTALL_CMODDIR = "$(LIBDIR)",
    LATCH_INSTALL_LMODDIR = "$(LUADIR)",
  },
  platforms = {
    windows = { variables = { LATCH_LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
}

test = { type = "command", command = "spec/run" }
