-- Prints C files as one: join.lua SRC FILE... Their headers are found under SRC, as in the build.
-- No two files may give a static, a type or an enumerator the same name: spec/structure/run checks.

local SRC = arg[1]
local INCLUDE = '#include "([^"]+)"[^\n]*\n'

-- The C library reads its feature macros once, so those of all files stand here.
local OPENING = [[
/* latch as one C file, with its Lua built in. rockspec/bundle made it: do not edit it.
 *
 * It needs C11, Lua's headers and latch.h. Define LATCH_WITH_SDL2, and link SDL 2.0.18 or later,
 * for latch.open and for an attach that listens to SDL. */
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif
#if defined(_WIN32) && !defined(WINVER)
#define WINVER 0x0601 /* or else LuaJIT's headers ask for Windows XP, which has no touch */
#endif
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE
#endif

/* A fused multiply-add rounds differently, and packed steps must agree across platforms. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#endif

#include "latch.h"
]]

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

---@type table<string, true>
local printed = {}

---Prints a file after the headers that it needs.
---@param name string
---@param text string
local function print_with_headers(name, text)
  text = text:gsub(INCLUDE, function(header)
    if not printed[header] then
      printed[header] = true
      print_with_headers(header, read(SRC .. "/" .. header))
    end
    return "\n"
  end)
  io.write('\n#line 1 "', name, '"\n', text)
end

---@class (private) bundle.Source
---@field name string
---@field text string
---@field needs_sdl boolean
---@field order string

---@param path string
---@return bundle.Source
local function source_at(path)
  local name = path:sub(1, #SRC) == SRC and path:sub(#SRC + 2) or path:match "[^/]*$"
  local text = read(path):gsub("#define _[%u_]+_SOURCE[^\n]*", ""):gsub("#include <latch.h>", "")
  local needs_sdl = name:find "^backend/sdl/" ~= nil
  -- These headers make macros of words such as `far` and `None`, so their users come last.
  local is_last = text:find "<windows%.h>" or text:find "<X11/" or text:find "<SDL_syswm%.h>"
  local order = (is_last and "2" or "1") .. (needs_sdl and "2" or "1") .. name
  return { name = name, text = text, needs_sdl = needs_sdl, order = order }
end

---@param source bundle.Source
local function print_source(source)
  if source.needs_sdl then io.write "\n#ifdef LATCH_WITH_SDL2\n" end
  print_with_headers(source.name, source.text)
  for macro in source.text:gmatch "#define ([%w_]+)" do
    io.write("#undef ", macro, "\n")
  end
  if source.needs_sdl then io.write "#endif\n" end
end

local sources = {}
for place = 2, #arg do
  sources[#sources + 1] = source_at(arg[place])
end
table.sort(sources, function(one, other)
  return one.order < other.order
end)

io.write(OPENING)
for _, source in ipairs(sources) do
  print_source(source)
end
