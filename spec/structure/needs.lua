-- Reads from a checkout what each of its files needs. Paths start at its top, as in "src/a.c".
local dir = require "pl.dir"
local path = require "pl.path"
local utils = require "pl.utils"

local needs = {}

--- The text of each file under a folder that has one of the endings, by its path.
local function read_all(root, folder, endings)
  local texts = {}
  for _, file in ipairs(dir.getallfiles(root .. "/" .. folder)) do
    if endings[path.extension(file)] then
      texts[path.relpath(file, root)] = assert(utils.readfile(file))
    end
  end
  return texts
end

--- Gives `to` as it is written where it is no file of the project.
local function find_header(texts, from, to)
  for _, folder in ipairs { path.dirname(from), "src", "src/embed/include" } do
    local candidate = path.normpath(folder .. "/" .. to)
    if texts[candidate] then return candidate end
  end
  return to
end

local function add_includes(list, texts)
  for from, text in pairs(texts) do
    for to in ("\n" .. text):gmatch '\n%s*#%s*include%s*["<]([^">]+)' do
      list[#list + 1] = { from = from, to = find_header(texts, from, to), how = "includes" }
    end
  end
end

--- The source of an object is the first file in the list that the compiler wrote beside it.
--- A compiler cache may have made its path relative to the build.
local function source_of(root, object)
  local source = assert(utils.readfile(object .. ".d")):match ":[%s\\]+(%S+)"
  return path.relpath(path.abspath(source, object:match "^(.*)/CMakeFiles/"), root)
end

local function symbols_of(object, option)
  local command = ("nm --just-symbols %s %s"):format(option, utils.quote_arg(object))
  local pipe = assert(io.popen(command))
  local symbols = utils.split(pipe:read "*a")
  assert(pipe:close())
  return symbols
end

--- A symbol that no file of the project defines stands for itself.
local function add_symbols(list, texts, root, build)
  local objects, homes = {}, {}
  for _, object in ipairs(dir.getallfiles(build, "*.o")) do
    local source = source_of(root, object)
    if texts[source] then objects[source] = object end
  end
  assert(next(objects), "no object of src is in " .. build)
  for source, object in pairs(objects) do
    for _, symbol in ipairs(symbols_of(object, "--defined-only --extern-only")) do
      homes[symbol] = source
    end
  end
  for from, object in pairs(objects) do
    for _, symbol in ipairs(symbols_of(object, "--undefined-only")) do
      local how = homes[symbol] and ("uses %s of"):format(symbol) or "uses"
      list[#list + 1] = { from = from, to = homes[symbol] or symbol, how = how }
    end
  end
end

--- A module may also be named for `check.publish_on_use`.
local function add_requires(list, texts)
  for from, text in pairs(texts) do
    local code = text:gsub("%-%-[^\n]*", ""):gsub('publish_on_use%([^)]-"latch', 'require "latch')
    for name in code:gmatch "require[%s(]*[\"']([^\"']+)" do
      local stem = "lua/" .. name:gsub("%.", "/")
      local to = texts[stem .. "/init.lua"] and stem .. "/init.lua" or stem .. ".lua"
      if texts[to] then list[#list + 1] = { from = from, to = to, how = "requires" } end
    end
  end
end

--- Gives a list of { from =, how =, to = }, and the set of the files. `build` holds the objects.
function needs.read(root, build)
  local list, files = {}, {}
  local c_texts = read_all(root, "src", { [".c"] = true, [".h"] = true })
  local lua_texts = read_all(root, "lua/latch", { [".lua"] = true })
  add_includes(list, c_texts)
  add_symbols(list, c_texts, root, build)
  add_requires(list, lua_texts)
  for _, texts in ipairs { c_texts, lua_texts } do
    for file in pairs(texts) do
      files[file] = true
    end
  end
  table.sort(list, function(first, second)
    return needs.describe(first) < needs.describe(second)
  end)
  return list, files
end

function needs.describe(need)
  return need.from .. " " .. need.how .. " " .. need.to
end

return needs
