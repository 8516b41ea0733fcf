-- A script that asks every query on every tick, and a player who does everything at random.
local Random = require "spec.support.random"
local latch = require "latch"

local DECLARATION = {
  actions = {
    jump = { "key:space", "pad:south", "touch:any" },
    undo = { "key:ctrl+char:z" },
    dash = { "mouse:left", "pad:righttrigger", taps = 2 },
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w" },
    look = { "mouse:motion", "pad:rightstick", rate = 90 },
    chat = { "key:t", always = true },
  },
  contexts = { typing = { text = true, blocks = { "keyboard" } } },
}
local QUERIES =
  { "down", "press_count", "release_count", "cancelled", "duration", "repeated", "pressed" }

local function shown(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = key .. "=" .. shown(field)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, " ") .. "}"
end

local function ask(note, reader, buttons, vectors)
  for _, name in ipairs(buttons) do
    for _, query in ipairs(QUERIES) do
      note(reader[query](reader, name))
    end
    note(reader:value(name))
  end
  for _, name in ipairs(vectors) do
    note(reader:vector(name))
  end
end

local function ask_devices(note, input)
  local keyboard, mouse, touch = input.keyboard, input.mouse, input.touch
  ask(note, keyboard, { "space", "any" }, {})
  ask(note, mouse, { "left", "wheel.up" }, { "motion", "wheel" })
  note(keyboard:text(), keyboard:composition())
  note(mouse:moved(), mouse:inside(), mouse:position())
  note(touch:fingers(), touch:pinch())
  for slot = 1, 2 do
    local pad = input.pads[slot]
    ask(note, pad, { "south", "righttrigger" }, { "leftstick" })
    note(pad:connected(), pad:name(), pad:kind(), pad:raw "leftstick")
  end
end

--- Every answer of the current tick, as text.
local function answers(input, player)
  local words = {}
  local function note(...)
    for index = 1, select("#", ...) do
      words[#words + 1] = shown((select(index, ...)))
    end
  end
  note(input:time(), input:alpha(), input:focused(), input:dropped(), input:window())
  ask(note, player, { "jump", "undo", "dash", "move.left" }, { "move", "look" })
  note(player:take("jump", 0.1), player:last_device(), player:prompt "undo", player:pack())
  note(player:analog "move", input:label "key:w", player:pressed "jump" and input:clipboard())
  ask_devices(note, input)
  for _, listing in ipairs { input:events(), player:events() } do
    for event in listing do
      note(event)
    end
  end
  return table.concat(words, " ")
end

--- Runs the script for some frames, calling `before_frame` first in each. Gives a line a tick.
local function run(input, frames, before_frame)
  local player, lines, capture = input:controls(DECLARATION), {}, nil
  local seats = latch.seats(input, { controls = {}, join = "pad:dpad.up", keyboards = {} })
  input:viewport { 320, 180 }
  for frame = 1, frames do
    if before_frame then before_frame() end
    lines[#lines + 1] = shown { input:poll() } .. answers(input, player)
    for change in seats:update() do
      lines[#lines + 1] = shown { change.kind, change.seat.number, change.device }
    end
    if player:pressed "chat" then player[player:context() and "pop" or "push"](player, "typing") end
    if frame % 40 == 0 then capture = player:capture { timeout = 0.05 } end
    if capture then lines[#lines + 1] = shown { capture:result() } end
    if frame % 25 == 0 then input:skip() end
    for _ in input:steps() do
      lines[#lines + 1] = answers(input, player)
    end
  end
  return lines
end

local BUTTONS = { "key:space", "key:lctrl", "key:z", "key:w", "key:a", "key:t", "mouse:left" }
local TEXTS = { "a", "é", "日本語", ("a long paste, ß "):rep(9) }
local EDGES = { "press", "release", "tap" }

local function use_pad(fake, random, pads)
  local place = random:integer(1, 2)
  local pad = pads[place]
  if not pad then
    local kind = random:pick { "xbox", "playstation", "nintendo" }
    pads[place] = fake:plug { name = random:pick(TEXTS), kind = kind, serial = "S" .. place }
  elseif random:chance(0.05) then
    pads[place] = pad:unplug()
  elseif random:chance(0.5) then
    pad[random:pick(EDGES)](pad, random:pick { "south", "dpad.up" })
  else
    local axis = random:pick { "leftstick", "rightstick", "righttrigger" }
    local x, y = random:number(0, 1), random:pick { 0, -1, 0.5, random:number(-1, 1) }
    pad:move(axis, x, axis ~= "righttrigger" and y or nil)
  end
end

local function use_pointers(fake, random)
  local method = random:pick { "point", "motion", "wheel", "finger", "finger", "lift", "leave" }
  local x, y = random:number(-9, 9), random:integer(-9, 9)
  if method == "finger" then return fake:finger(random:integer(1, 3), x * 70, y * 40) end
  if method == "lift" then return fake:lift(random:integer(1, 3)) end
  if method == "leave" then return fake:leave() end
  fake[method](fake, x, y)
end

local function use_desktop(input, fake, random)
  local choice = random:integer(1, 8)
  if choice == 1 then return fake:focus(random:chance(0.8)) end
  if choice == 2 then return fake:resize(random:integer(1, 4000), 720, random:pick { 1, 1.5 }) end
  if choice == 3 then return fake:layout(random:pick { {}, { w = "z", z = "w" }, { w = "ц" } }) end
  if choice == 4 then return fake:compose(random:pick { "", "ni", TEXTS[4] }) end
  if choice == 5 then return input:clipboard(random:pick(TEXTS):rep(random:integer(0, 40))) end
  if choice == 6 and random:chance(0.3) then return fake:quit() end
  fake:type(random:pick(TEXTS))
end

--- Gives a function that plays for a frame.
local function random_player(input, fake, seed)
  local random, pads = Random.new(seed), {}
  return function()
    for _ = 1, random:integer(0, 8) do
      fake:advance(random:pick { 0, 0.001, random:number(0, 0.012) })
      local choice = random:integer(1, 4)
      if choice == 1 then fake[random:pick(EDGES)](fake, random:pick(BUTTONS)) end
      if choice == 2 then use_pad(fake, random, pads) end
      if choice == 3 then use_pointers(fake, random) end
      if choice == 4 then use_desktop(input, fake, random) end
    end
    if random:chance(0.02) then fake:advance(0.3) end
  end
end

return { run = run, random_player = random_player }
