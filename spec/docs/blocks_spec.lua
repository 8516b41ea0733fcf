-- Runs each page's Lua blocks as one program. Where it opens real devices it gets a fake, on which
-- a player presses a little of everything and asks to quit every half second.
local excerpt = require "spec.docs.excerpt"
local latch = require "latch"
local lfs = require "lfs"
local options_screen = require "examples.love.options_screen"
local pages = require "spec.docs.pages"
local scratch = require "spec.support.scratch"

local function play_frame(fake, frame)
  if frame % 30 == 0 then return fake:quit() end
  fake:point(frame, frame)
  fake:finger(1, frame, frame)
  fake:press "key:lshift"
  fake:press "key:d"
  for _, source in ipairs { "key:space", "key:return", "key:backspace", "mouse:left" } do
    fake:tap(source)
  end
  fake:type "é"
end

local function open_played(options)
  local input, fake = latch.fake(options)
  local frame = 0
  fake:plug()
  local played = setmetatable({}, {
    __index = function(_, name)
      if type(input[name]) ~= "function" then return input[name] end
      return function(_, ...)
        if name == "poll" then
          frame = frame + 1
          play_frame(fake, frame)
          fake:advance(0.01)
        end
        return input[name](input, ...)
      end
    end,
  })
  return played, input
end

--- The globals of a page: Lua's, busted's, and the parts of a game that the manual takes as given.
local function new_environment()
  local real_inputs, nothing = {}, function() end
  local function open(options)
    local played, input = open_played(options)
    real_inputs[played] = input
    return played
  end
  local function seats(input, options)
    return latch.seats(real_inputs[input] or input, options)
  end
  local stand_in = setmetatable({ open = open, attach = open, seats = seats }, { __index = latch })
  return setmetatable({
    require = function(name)
      if name == "lib.latch.options_screen" then return options_screen end
      return (name == "latch" or name == "lib.latch") and stand_in or require(name)
    end,
    it = function(_, spec)
      spec()
    end,
    assert = assert,
    print = nothing,
    io = setmetatable({ write = nothing }, { __index = io }),
    draw = nothing,
    hero = { grounded = true, jump = nothing, walk = nothing, update = nothing },
    love = { keyboard = { setTextInput = nothing } },
  }, { __index = _G })
end

local function run(page)
  local environment = new_environment()
  assert(load(excerpt.code_of(page.path, excerpt.everywhere), "@" .. page.path, "t", environment))()
  if environment.love.load then environment.love.load() end
  for _ = 1, environment.love.update and 10 or 0 do
    environment.love.update()
  end
end

local function anchors_of(text)
  local anchors = { [""] = true }
  for heading in text:gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w -]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

describe("the manual", function()
  for _, page in ipairs(pages) do
    if page.text:find "\n```lua\n" then
      it("has Lua blocks that run, in " .. page.path, function()
        local home, folder = lfs.currentdir(), scratch.new()
        finally(function()
          lfs.chdir(home)
          folder.remove()
        end)
        assert(lfs.chdir(folder.path "."))
        run(page)
      end)
    end

    it("has links that lead somewhere, in " .. page.path, function()
      local broken = {}
      for target, anchor in page.text:gsub("```.-```", ""):gmatch "%]%(([^)#]*)#?([^)]*)%)" do
        local path = target == "" and page.path or page.path:gsub("[^/]*$", target, 1)
        local exists = lfs.attributes(path) and anchors_of(pages[path] or "")[anchor]
        if not exists then broken[#broken + 1] = target .. "#" .. anchor end
      end
      assert.same({}, broken)
    end)
  end
end)
