rockspec_format = "3.0"
package = "latch"
version = "1.1.0-1"

-- `luarocks make` builds the checkout that it is run in. rockspec/release makes this archive, and
-- packs it into the source rock.
source = { url = "file://latch-1.1.0.tar.gz" }

description = {
  summary = "Input for games: every press is seen exactly once, at any frame rate",
  detailed = [[
    latch turns keyboards, mice, touch screens and gamepads into named actions, with fixed steps,
    contexts, rebinding, replays and rollback. It runs on SDL2, under Lua 5.4 or LuaJIT.
  ]],
  license = "MIT",
  labels = { "game", "input", "sdl" },
}

-- LuaRocks counts LuaJIT as 5.1.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.5" }
external_dependencies = { SDL2 = { header = "SDL2/SDL.h" } }

build = {
  type = "cmake",
  variables = {
    CMAKE_PREFIX_PATH = "$(SDL2_DIR)",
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
