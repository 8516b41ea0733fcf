local Random = require "spec.support.random"
local latch = require "latch"

local DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south" },
    gas = { "pad:righttrigger" },
    dash = { "key:lshift", taps = 2, gap = 0.2 },
    charge = { "mouse:right", hold = 0.5, press = 0.8, release = 0.7 },
    turn = { "pad:leftstick.x", negative = "key:a", positive = "key:d", deadzone = 0.1 },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
    look = { "mouse:motion", "pad:rightstick", scale = 0.1, rate = 180, invert_y = true },
    zoom = { "mouse:wheel.y", pad = { release = 0.4, outer = 0.5 } },
  },
  contexts = { menu = { actions = { confirm = { "key:return", repeats = { 0.3, 0.05 } } } } },
}
local NAMES = { "jump", "gas", "dash", "charge", "confirm", "turn", "move", "look", "zoom" }
local TARGETS = { "turn.negative", "move.left", "move.down", "look.up", "zoom.positive" }
for _, name in ipairs(NAMES) do
  TARGETS[#TARGETS + 1] = name
end

-- The first value of each is not its default.
local OPTIONS = {
  always = { true, false },
  carry = { true, false },
  click = { true, false, 1 },
  cooldown = { 0.5, 0 },
  curve = { 1.5, 1, 100 },
  deadzone = { 0.1 + 0.2, 0, 0.1, 0.25 },
  drag = { 12.5, false, true },
  exact = { true, false },
  gap = { 1 / 3, 0.3 },
  hold = { 3600, 0, 0.5 },
  invert_x = { true, false },
  invert_y = { true, false },
  linger = { true, false },
  opposite = { "last", "neutral", "first", "up" },
  outer = { 0.9, 1, 0.2 },
  press = { 0.75, 0.5, 0.001, 1 },
  ramp = { 0.2, 0 },
  rate = { 1e9, 1, 0 },
  release = { 0.25, 0, 0.375, 0.9 },
  repeats = { { 1, 2 }, { 0.4, 0.1 }, { 0, 0.001 } },
  retrigger = { true, false },
  scale = { 1e-7, 1, 2 ^ -1074 },
  scale_x = { 1.5, 1 },
  scale_y = { 0, 1 },
  shape = { "axial", "radial" },
  smooth = { 10, 0 },
  snapback = { 0.05, 0 },
  space = { "world", "player", "local" },
  taps = { 3, 1, 2 },
  tighten = { 5, 0 },
  toggle = { true, false, "tap" },
  turbo = { 12.5, 0 },
  unless = { "jump", false },
  ways = { 4, 0, 8 },
  within = { 0.2, 0 },
}
local OPTION_NAMES = {}
for name, rule in pairs(require("latch.action.options").RULES) do
  if not rule.only_declared then table.insert(OPTION_NAMES, name) end
  for _, prefix in ipairs(rule.shapes and { "mouse.", "pad." } or {}) do
    table.insert(OPTION_NAMES, prefix .. name)
    OPTIONS[prefix .. name] = OPTIONS[name]
  end
end
table.sort(OPTION_NAMES)

local function all_sources(input)
  local sources = { "key:ctrl+shift+alt+s", "key:shift+mouse:left", "pad:back+start", "char:é" }
  local devices = { input.keyboard, input.mouse, input.touch, input.pads[1] }
  for place, prefix in ipairs { "key:", "mouse:", "touch:", "pad:" } do
    for _, name in ipairs(devices[place]:sources()) do
      sources[#sources + 1] = prefix .. name
    end
  end
  for code = 0x21, 0x7E do
    local character = string.char(code):lower()
    sources[#sources + 1] = "char:" .. character
    sources[#sources + 1] = "key:ctrl+char:" .. character
  end
  return sources
end

local function settings_of(player)
  local settings = {}
  for _, name in ipairs(TARGETS) do
    settings[name] = player:bindings(name)
  end
  for _, name in ipairs(NAMES) do
    for _, option in ipairs(OPTION_NAMES) do
      settings[name][option] = player:get(name, option)
    end
  end
  return settings
end

describe("load(save())", function()
  local input, player, other

  before_each(function()
    input = latch.fake()
    player, other = input:controls(DECLARATION), input:controls(DECLARATION)
  end)

  local function carry_over()
    local text = player:save()
    assert.same({}, other:load(text), text)
    assert.equal(text, other:save())
    return text
  end

  it("restores every source", function()
    for _, source in ipairs(all_sources(input)) do
      local is_delta = source:find "^mouse:motion"
        or source:find "^pad:swipe"
        or source:find "^mouse:wheel%.?[xy]?$"
      local name, beside = "jump", "key:ctrl+f1"
      if is_delta then
        name, beside = "look", "pad:back+dpad"
      end
      for _, sources in ipairs { { source, beside }, { beside, source } } do
        player:unbind(name)
        player:bind(name, sources[1], sources[2])
        carry_over()
        assert.same(sources, other:bindings(name))
      end
    end
  end)

  it("restores every option, to the last bit", function()
    local actions = { jump = "key:space", look = "mouse:motion", move = "pad:dpad" }
    player, other = input:controls { actions = actions }, input:controls { actions = actions }
    for _, option in ipairs(OPTION_NAMES) do
      for place, value in ipairs(OPTIONS[option]) do
        player:reset()
        player:set("jump", "press", option:find "release" and 1 or nil)
        player:set("jump", "deadzone", option:find "outer" and 0 or nil)
        local name = pcall(player.set, player, "jump", option, value) and "jump"
          or pcall(player.set, player, "look", option, value) and "look"
          or "move"
        player:set(name, option, value)
        local text = carry_over()
        assert.same(value, other:get(name, option))
        assert.is_true(place > 1 or text:find(name .. "." .. option, 1, true) ~= nil)
      end
    end
  end)

  it("restores any sequence of changes", function()
    local sources, made = all_sources(input), 0
    local analog = { "pad:lefttrigger", "pad:rightstick", "pad:nav.x", "pad:leftstick.up" }
    local function change(random)
      local method = random:pick { "bind", "rebind", "unbind", "reset", "set", "set", "set", "set" }
      if method == "set" then
        local option = random:pick(OPTION_NAMES)
        local value = random:chance(0.2) and random:number(0, 1) or random:pick(OPTIONS[option])
        return player:set(random:pick(NAMES), option, value)
      end
      local source = random:pick(random:chance(0.3) and analog or sources)
      player[method](player, random:pick(TARGETS), random:chance(0.8) and source or nil)
    end
    for seed = 1, 60 do
      local random = Random.new(seed)
      player:reset()
      for _ = 1, random:integer(1, 200) do
        made = made + (pcall(change, random) and 1 or 0)
      end
      carry_over()
      assert.same(settings_of(player), settings_of(other), "seed " .. seed)
    end
    assert.is_true(made > 3000)
  end)
end)
