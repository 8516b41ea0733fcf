local game = require "spec.support.game"
local latch = require "latch"

local function named(count, prefix, value_of)
  local map = {}
  for number = 1, count do
    map[prefix .. number] = value_of(number)
  end
  return map
end

local function actions(count, prefix)
  return named(count, prefix or "action", function()
    return { "key:space" }
  end)
end

local function contexts(count)
  return named(count, "context", function(number)
    return { actions = actions(1, "in" .. number .. "_"), blocks = "bound" }
  end)
end

local function keys(count)
  local names, list = latch.fake().keyboard:sources(), {}
  for place = 1, count do
    list[place] = "key:" .. names[place % #names + 1]
  end
  return list
end

--- Lua's instructions, in hundreds, and the KiB allocated. Unlike time, both are the same each run.
local function cost(work)
  local hundreds = 0
  collectgarbage "stop"
  local before = collectgarbage "count"
  debug.sethook(function()
    hundreds = hundreds + 1
  end, "", 100)
  local worked, problem = pcall(work)
  debug.sethook()
  local kibibytes = collectgarbage "count" - before
  collectgarbage "restart"
  assert(worked, problem)
  return hundreds, kibibytes
end

describe("past a limit", function()
  local function refuses(words, declaration)
    local input = latch.fake()
    local hundreds = cost(function()
      game.raises(words, function()
        input:controls(declaration)
      end)
    end)
    assert.is_true(hundreds < 1500, hundreds) -- 4,096 actions take over 50,000
  end

  it("a declaration is refused at once, naming it", function()
    refuses("at most 4096 actions", { actions = actions(4097) })
    refuses("at most 4096 actions", { actions = actions(50000) })
    refuses("at most 64 contexts", { contexts = contexts(65) })
    refuses("64", { actions = { jump = keys(65) } })
    refuses("64", { actions = { jump = keys(50000) } })
    refuses("at most 64 bindings", { actions = { move = { left = keys(33), right = keys(32) } } })
    refuses("at most 4 sources", { actions = { save = "key:ctrl+alt+shift+gui+s" } })
  end)

  it("the actions of all contexts count together", function()
    refuses(
      "at most 4096 actions",
      { actions = actions(4000), contexts = { menu = { actions = actions(97, "menu") } } }
    )
  end)

  it("a 65th binding is refused, and the 64 stay", function()
    local player = game.new({ actions = { jump = keys(64) } }).player
    game.raises("at most 64 bindings", function()
      player:bind("jump", "pad:south")
    end)
    assert.equal(64, #player:bindings "jump")
  end)

  it("settings are refused unread, and the present ones stay", function()
    local player = game.new({ actions = { jump = "key:space" } }).player
    local full = "jump = key:j\n" .. ("#"):rep(1024 * 1024 - 13)
    assert.same({}, player:load(full))
    local problems, message
    local hundreds = cost(function()
      problems, message = player:load(full .. "#")
    end)
    assert.same({ nil, "the settings are larger than 1 MiB" }, { problems, message })
    assert.is_true(hundreds < 5)
    assert.same({ "key:j" }, player:bindings "jump")
  end)
end)

describe("up to a limit", function()
  --- `prepare(size)` gives the work. The margin is for sorting, and for tables that double.
  local function expect_linear(size, prepare)
    local small_hundreds, small_kibibytes = cost(prepare(size / 8))
    local hundreds, kibibytes = cost(prepare(size))
    assert.is_true(hundreds <= 12 * (small_hundreds + 1), hundreds / small_hundreds)
    assert.is_true(kibibytes <= 12 * small_kibibytes, kibibytes / small_kibibytes)
  end

  local DECLARATIONS = {
    actions = function(count)
      return { actions = actions(count) }
    end,
    bindings = function(count)
      return { actions = { jump = keys(count) } }
    end,
    contexts = function(count)
      return { contexts = contexts(count) }
    end,
  }
  for name, limit in pairs { actions = 4096, bindings = 64, contexts = 64 } do
    it("declaring " .. name .. " costs in line with their number", function()
      local input = latch.fake()
      expect_linear(limit, function(count)
        local declaration = DECLARATIONS[name](count)
        return function()
          input:controls(declaration)
        end
      end)
    end)
  end

  for name, line in pairs {
    ["one action set over and over"] = "jump = key:j, key:ctrl+pad:south\n",
    ["one action set wrongly over and over"] = "jump = mouse:motion\n",
    ["unknown actions"] = "jump# = key:j\n",
    ["unknown sources"] = "jump = key:jj#\n",
    -- LuaJIT builds a string of under 8 KiB with fewer copies, so both sizes are above that.
    ["one long line"] = ("jump = char:, "):rep(8),
  } do
    it("settings of " .. name .. " load and save in line with their size", function()
      local player = game.new({ actions = { jump = "key:space" } }).player
      expect_linear(2048, function(count)
        local number = 0
        local text = line:rep(count):gsub("#", function()
          number = number + 1
          return number
        end)
        return function()
          assert(player:load(text) and player:save())
        end
      end)
    end)
  end

  it("the last of 4,096 actions, of 64 contexts and of a chord's 4 sources all work", function()
    local declaration = { actions = actions(4096 - 64), contexts = contexts(64) }
    declaration.contexts.context64.actions = { zenith = "key:ctrl+alt+shift+z" }
    local input, fake = latch.fake()
    local player = input:controls(declaration)
    for number = 1, 64 do
      player:push("context" .. number)
    end
    for _, key in ipairs { "ctrl", "alt", "shift", "z", "space" } do
      fake:press("key:" .. key)
    end
    input:poll()
    local pressed = {}
    for _, name in ipairs(player:actions()) do
      pressed[#pressed + 1] = player:pressed(name) and name or nil
    end
    assert.same({ "in63_1", "zenith" }, pressed)
  end)
end)
