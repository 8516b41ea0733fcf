local dir = require "pl.dir"
local path = require "pl.path"
local rules = require "spec.structure.rules"
local scratch = require "spec.support.scratch"

local SOUND = {
  ["src/core/base/clock.h"] = "int now(void);",
  ["src/core/base/clock.c"] = '#include "core/base/clock.h"\nint now(void) { return 1; }',
  ["src/core/device/keys.h"] = '#include "core/base/clock.h"\nint key(void);',
  ["src/core/device/keys.c"] = '#include "keys.h"\nint key(void) { return now(); }',
  ["src/core/device/pads.c"] = "int key(void);\nint pad(void) { return key(); }",
  ["src/backend/sdl/open.h"] = "int open_sdl(void);",
  ["src/backend/sdl/state.h"] = "#include <SDL.h>",
  ["src/backend/sdl/open.c"] = "int SDL_Init(void);\nint open_sdl(void) { return SDL_Init(); }",
  ["src/bind/compat.h"] = '#include <lua.h>\n#include "backend/sdl/open.h"',
  ["lua/latch/base/text.lua"] = '-- not require "latch"\nlocal core = require "latch.core"',
  ["lua/latch/base/check.lua"] = 'require "latch.base.text"',
  ["lua/latch/init.lua"] = 'require "latch.base.check"',
}

describe("the check of the structure", function()
  local folder

  before_each(function()
    folder = scratch.new()
  end)

  after_each(function()
    folder.remove()
  end)

  --- The faults of a small, sound project once a line is added to one of its files.
  local function faults_with(changed, line)
    for file, text in pairs(SOUND) do
      dir.makepath(path.dirname(folder.path(file)))
      folder.write(file, text .. "\n")
    end
    folder.write(changed, (SOUND[changed] or "") .. "\n" .. line .. "\n")
    local compile = "find $PWD/src -name '*.c' -exec cc -Isrc -MD -MF {}.o.d -c {} -o {}.o ';'"
    assert.equal("", folder.shell(compile))
    return rules(path.dirname(folder.path "src"), folder.path "src")
  end

  it("passes a sound project", function()
    assert.same({}, faults_with("src/core/device/pads.c", '#include "keys.h"'))
  end)

  for name, case in pairs {
    ["a circle of symbols"] = {
      "src/core/device/keys.c",
      "int pad(void);\nint both(void) { return pad(); }",
      "a circle: src/core/device/keys.c uses pad of src/core/device/pads.c; "
        .. "src/core/device/pads.c uses key of src/core/device/keys.c",
    },
    ["a circle of an include and a symbol"] = {
      "src/core/device/keys.h",
      '#if 0\n#  include "core/device/pads.c"\n#endif',
      "a circle: src/core/device/keys.h includes src/core/device/pads.c; "
        .. "src/core/device/pads.c uses key of src/core/device/keys.c",
    },
    ["an include that points the wrong way"] = {
      "src/core/base/hash.h",
      '#include "../device/keys.h"',
      "the wrong way: src/core/base/hash.h includes src/core/device/keys.h",
    },
    ["a symbol that points the wrong way"] = {
      "src/core/input.c",
      "int open_sdl(void);\nint start(void) { return open_sdl(); }",
      "the wrong way: src/core/input.c uses open_sdl of src/backend/sdl/open.c",
    },
    ["a file outside the layers"] = { "src/core/stray.h", "", "in no layer: src/core/stray.h" },
    ["SDL's header in the interface of the backends"] = {
      "src/backend/backend.h",
      "#include <SDL2/SDL.h>",
      "SDL out of place: src/backend/backend.h includes SDL2/SDL.h",
    },
    ["SDL's header brought into the binding by another"] = {
      "src/bind/compat.h",
      '#include "backend/sdl/state.h"',
      "SDL out of place: src/bind/compat.h includes src/backend/sdl/state.h",
    },
    ["Lua's header in a backend"] = {
      "src/backend/sdl/state.h",
      "#include <lauxlib.h>",
      "Lua out of place: src/backend/sdl/state.h includes lauxlib.h",
    },
    ["a call of Lua in the core"] = {
      "src/core/base/clock.c",
      "int lua_error(void);\nint fail(void) { return lua_error(); }",
      "Lua out of place: src/core/base/clock.c uses lua_error",
    },
    ["a circle of requires"] = {
      "lua/latch/base/text.lua",
      'local function late() return require("latch.base.check") end',
      "a circle: lua/latch/base/check.lua requires lua/latch/base/text.lua; "
        .. "lua/latch/base/text.lua requires lua/latch/base/check.lua",
    },
    ["a require that points the wrong way"] = {
      "lua/latch/base/tables.lua",
      'require "latch"',
      "the wrong way: lua/latch/base/tables.lua requires lua/latch/init.lua",
    },
  } do
    it("names " .. name, function()
      assert.same({ case[3] }, faults_with(case[1], case[2]))
    end)
  end
end)
