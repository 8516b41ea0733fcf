-- Plays LÖVE's part on Windows: it owns SDL's window and queue. With the argument "archive" it
-- also has a love.filesystem, whose game no system can load from, and whose save directory has a
-- name outside the ANSI code page.
local ffi = require "ffi"

ffi.cdef [[
  int SDL_Init(uint32_t);
  void *SDL_CreateWindow(const char *, int, int, int, int, uint32_t);
  int SDL_PollEvent(void *);
  void *SDL_RWFromFile(const char *, const char *);
  size_t SDL_RWwrite(void *, const char *, size_t, size_t);
  int SDL_RWclose(void *);
  char *SDL_LoadFile_RW(void *, size_t *, int);
  int MultiByteToWideChar(uint32_t, uint32_t, const char *, int, uint16_t *, int);
  int CreateDirectoryW(const uint16_t *, void *);
  int DeleteFileW(const uint16_t *);
]]
local sdl = ffi.load "SDL2"

local SAVE = "José 日本"

local function wide(path)
  local units = ffi.new "uint16_t[260]"
  ffi.C.MultiByteToWideChar(65001, 0, path, -1, units, 260)
  return units
end

local function read(path)
  local file, size = sdl.SDL_RWFromFile(path, "rb"), ffi.new "size_t[1]"
  if file == nil then return nil end
  local bytes = sdl.SDL_LoadFile_RW(file, size, 1)
  return ffi.string(bytes, size[0])
end

local files = {}

function files.read(path)
  return read(SAVE .. "/" .. path) or read(path)
end

function files.getInfo(path)
  return files.read(path) and { type = "file" }
end

function files.write(path, contents)
  local file = sdl.SDL_RWFromFile(SAVE .. "/" .. path, "wb")
  sdl.SDL_RWwrite(file, contents, 1, #contents)
  return sdl.SDL_RWclose(file) == 0
end

function files.createDirectory(path)
  ffi.C.CreateDirectoryW(wide(SAVE), nil)
  ffi.C.CreateDirectoryW(wide(SAVE .. "/" .. path), nil)
  return true
end

function files.remove(path)
  return ffi.C.DeleteFileW(wide(SAVE .. "/" .. path)) ~= 0
end

function files.getDirectoryItems()
  return {}
end

function files.getRealDirectory()
  return "game.love"
end

function files.getSaveDirectory()
  return SAVE
end

local is_archive = arg[1] == "archive"
if is_archive then _G.love = { filesystem = files } end

assert(sdl.SDL_Init(0x20) == 0)
assert(sdl.SDL_CreateWindow("latch taps", 100, 100, 640, 360, 0) ~= nil)

local latch = require "lib.latch.init"
local input = assert(latch.attach { files = is_archive and files or nil })
local player = input:controls { actions = { jump = "key:x", quit = "key:escape" } }
player:rebind("jump", "key:a", "key:s", "key:d", "key:f", "key:space")
assert(player:save_file "keys.ini")

-- A feed has a clock of its own, for which Windows has code of its own.
local fed = latch.feed()
fed:wait(0.02)
fed:poll()
assert(fed:time() >= 0.02 and fed:time() < 60)

local count_taps, event, tally = require "taps"(input, player), ffi.new "uint64_t[7]", nil
while not tally do
  repeat
    local has_more = sdl.SDL_PollEvent(event) ~= 0
  until not has_more
  tally = count_taps()
  input:wait()
end
print(tally)
