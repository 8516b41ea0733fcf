-- Loads this platform's core from the folder `cores`, wherever the game keeps it.

-- rockspec/bundle fills this in. Each name holds a hash of the file, so versions never mix.
---@type table<string, string>
local CORES = {}

local COPIES = "latch-cores"
local FOLDER = debug.getinfo(1, "S").source:match "^@(.*)core%.lua$" or ""

---@param sentence string
local function refuse(sentence, ...)
  error("latch " .. sentence:format(...) .. ".", 0)
end

local jit, love = rawget(_G, "jit"), rawget(_G, "love")
if not jit then refuse("comes in this folder for LuaJIT only, and this is %s", _VERSION) end
local ffi = require "ffi"

-- LuaJIT takes a phone for the desktop that it descends from, and LÖVE knows better.
local SYSTEM = (love and love._os or jit.os):gsub("^OS ?X$", "macOS")

---The calls on files that differ by system. Paths are UTF-8, as LÖVE gives them.
---@class (private) bundle.System
---@field process fun(): integer
---@field rename fun(from: string, to: string)
---@field load fun(path: string): function?, string?

---@return bundle.System
local function posix()
  ffi.cdef 'int latch_getpid(void) __asm__("getpid");'
  return {
    process = ffi.C.latch_getpid,
    rename = os.rename,
    load = function(path)
      return package.loadlib(path, "luaopen_latch_core")
    end,
  }
end

-- Lua's own calls read paths in the ANSI code page, which fails a player named José.
---@return bundle.System
local function windows()
  ffi.cdef [[
    uint32_t latch_process(void) __asm__("GetCurrentProcessId");
    uint32_t latch_last_error(void) __asm__("GetLastError");
    int latch_move(const uint16_t *, const uint16_t *, uint32_t) __asm__("MoveFileExW");
    void *latch_load(const uint16_t *) __asm__("LoadLibraryW");
    int latch_widen(uint32_t, uint32_t, const char *, int, uint16_t *, int)
      __asm__("MultiByteToWideChar");
  ]]
  local UTF8, REPLACE_EXISTING = 65001, 1
  local function wide(path)
    local units = ffi.new("uint16_t[?]", #path + 1)
    ffi.C.latch_widen(UTF8, 0, path:gsub("/", "\\"), -1, units, #path + 1)
    return units
  end
  return {
    process = ffi.C.latch_process,
    rename = function(from, to)
      ffi.C.latch_move(wide(from), wide(to), REPLACE_EXISTING)
    end,
    load = function(path)
      if ffi.C.latch_load(wide(path)) == nil then
        return nil, path .. ": Windows error " .. ffi.C.latch_last_error()
      end
      -- Windows knows a library that is loaded by its name alone.
      return package.loadlib(path:match "[^/\\]*$", "luaopen_latch_core")
    end,
  }
end

---LÖVE gives up if another instance makes a folder of the path just before it does. That can happen
---once for each folder.
---@param save string
---@return boolean
local function make_folder_for_copies(save)
  for _ in (save .. COPIES):gmatch "[^/\\]+" do
    if love.filesystem.createDirectory(COPIES) then return true end
  end
  return false
end

---Puts a core in the save directory. It gets its name only once it is whole, so neither a kill nor
---another instance can leave half of one there.
---@param system bundle.System
---@param name string
---@param contents string
---@return string path
local function copy_out(system, name, contents)
  local files = love.filesystem
  local save, copy = files.getSaveDirectory() .. "/", COPIES .. "/" .. name
  if files.read(copy) == contents then return save .. copy end
  -- The address tells the threads of one process apart.
  local draft = ("%s.%d.%p"):format(copy, system.process(), {})
  if make_folder_for_copies(save) and files.write(draft, contents) then
    -- A full disk may only show as the file is closed, which LÖVE does not report.
    if files.read(draft) == contents then system.rename(save .. draft, save .. copy) end
  end
  files.remove(draft)
  -- Another instance may have been quicker.
  if files.read(copy) ~= contents then
    refuse("cannot copy its core to the save directory %s, which is read-only or full", save)
  end
  for _, item in ipairs(files.getDirectoryItems(COPIES)) do
    if item:sub(1, #name + 1) == name .. "." then files.remove(COPIES .. "/" .. item) end
  end
  return save .. copy
end

---A system loads only real files, so a core inside an archive is copied out first.
---@param system bundle.System
---@param name string
---@return function? open
---@return string? problem
local function load_core(system, name)
  local path, files = FOLDER .. "cores/" .. name, love and love.filesystem
  if not (files and files.getInfo(FOLDER .. "core.lua")) then return system.load(path) end
  if not files.getInfo(path) then refuse("lacks the file %s: copy the whole folder", path) end
  local in_place = system.load(files.getRealDirectory(path) .. "/" .. path)
  if in_place then return in_place end
  local open, problem = system.load(copy_out(system, name, assert(files.read(path))))
  -- These are the words of glibc.
  if problem and problem:find "failed to map segment" then
    problem = problem .. "; the save directory may be mounted noexec"
  end
  return open, problem
end

local name = CORES[SYSTEM:lower() .. "-" .. jit.arch]
if not name then refuse("has no core for %s on %s in this folder", SYSTEM, jit.arch) end
local open, problem = load_core(SYSTEM == "Windows" and windows() or posix(), name)
if not open then refuse("cannot load its core (%s)", problem) end
return open()
