-- What the benchmark times. Each workload is a function that does its work `count` times.
local latch = require "latch"
local native = require "bench_native"
local new_random = require("spec.support.random").new
local words = require "spec.support.words"

local workloads = {}

workloads.KEYS = words "b c e f g h i j k l m n o p q r"
workloads.BUTTONS = words [[south east west north back start guide misc leftclick rightclick
  leftshoulder rightshoulder dpad.left dpad.right dpad.up dpad.down]]

--- Buttons b1, b2, ... of two bindings each, and the vector `move`.
function workloads.actions(buttons)
  local actions = {
    move = { "pad:leftstick", left = "key:a", right = "key:d", up = "key:w", down = "key:s" },
  }
  for number = 1, buttons do
    local place = (number - 1) % #workloads.KEYS + 1
    actions["b" .. number] = { "key:" .. workloads.KEYS[place], "pad:" .. workloads.BUTTONS[place] }
  end
  return actions
end

--- Compiles a loop around `body`, whose calls are written out as a game would write them.
--- `locals` gives the names that it may use their values.
function workloads.loop(body, locals)
  local lines = {}
  for name in pairs(locals) do
    lines[#lines + 1] = ("local %s = locals.%s"):format(name, name)
  end
  local declarations = table.concat(lines, " ")
  local source = "local locals = ... return function(count) %s for _ = 1, count do %s end end"
  return assert(load(source:format(declarations, body)))(locals)
end

--- `pattern` sixteen times, with each button's number in the place of #.
function workloads.for_each_button(pattern)
  local calls = {}
  for number = 1, 16 do
    calls[number] = pattern:gsub("#", number)
  end
  return table.concat(calls, " ")
end

function workloads.empty_calls(calls)
  return workloads.loop(("empty:call 'name' "):rep(calls), { empty = native.new_empty() })
end

local function game(actions)
  local input, fake = latch.fake()
  return { input = input, fake = fake, player = input:controls { actions = actions } }
end

local function frame(before, inside)
  return ("fake:advance(1 / 60) %s input:poll() for _ in input:steps() do %s end"):format(
    before,
    inside
  )
end

local QUERIES = workloads.for_each_button "player:pressed 'b#'" .. " player:vector 'move'"

function workloads.standard_frame()
  return workloads.loop(frame("", QUERIES), game(workloads.actions(16)))
end

--- The standard frame through action tables. With `is_changing`, four keys go down or up in each
--- frame, reported from C, as a backend's are.
function workloads.table_frame(is_changing)
  local locals = game(workloads.actions(16))
  for name in pairs(workloads.actions(16)) do
    locals[name] = locals.player:action(name)
  end
  locals.toggle, locals.seen = native.toggle, { presses = 0, x = 0, y = 0 }
  local reads = workloads.for_each_button "if b#.pressed then seen.presses = seen.presses + 1 end"
    .. " seen.x, seen.y = move.x, move.y"
  return workloads.loop(frame(is_changing and "toggle(input)" or "", reads), locals)
end

--- The same four keys, with no query and no table.
function workloads.routing_frame()
  local locals = game(workloads.actions(16))
  locals.toggle = native.toggle
  return workloads.loop(frame("toggle(input)", ""), locals)
end

function workloads.idle_frame(actions)
  return workloads.loop(frame("", ""), game(workloads.actions(actions - 1)))
end

workloads.EVENTS_PER_FRAME = 200

--- Frames of the stream, with the standard actions, `look` on the mouse, and some unbound to it.
function workloads.stream(more_actions, more_queries)
  local actions = workloads.actions(16 + more_actions)
  actions.look = { "mouse:motion" }
  local locals = game(actions)
  for _ = 1, 4 do
    locals.fake:plug()
  end
  locals.play, locals.stream = native.play, native.new_stream "mouse and pads"
  return workloads.loop(
    frame("play(input, stream)", more_queries and QUERIES .. more_queries or ""),
    locals
  )
end

local function device_stream(kind, locals, query)
  locals.play, locals.stream = native.play, native.new_stream(kind)
  return workloads.loop(frame("play(input, stream)", query), locals)
end

--- Frames of samples from a pad's two sensors, which aim in the player's space.
function workloads.sensor_stream()
  local locals = game { look = { "gyro:aim" } }
  locals.fake:plug { has = { "gyro" } }
  return device_stream("sensors", locals, "assert(player:vector 'look' ~= 0)")
end

function workloads.joystick_stream()
  local locals = game { steer = { "joy:axis1" }, gas = { "joy:axis2.rising" } }
  locals.fake:plug_joystick()
  return device_stream("joystick", locals, "player:value 'steer'")
end

--- Frames with the calls that a game makes in each, though they seldom have anything to give.
function workloads.quiet_calls()
  local locals = game(workloads.actions(16))
  locals.seats = latch.seats(locals.input, { controls = {} })
  locals.motion = latch.motion {
    direction = "move",
    buttons = { P = "b1" },
    moves = { { "fireball", "236P" } },
  }
  local lists = "for _ in seats:update() do end for _ in input:events() do end"
  return workloads.loop(frame("", "motion:match(player)") .. " " .. lists, locals)
end

function workloads.declaring(actions)
  local locals =
    { input = latch.fake(), declaration = { actions = workloads.actions(actions - 1) } }
  return workloads.loop("input:controls(declaration):close()", locals)
end

function workloads.redeclaring(actions)
  local declaration = { actions = workloads.actions(actions - 1) }
  local locals = game(declaration.actions)
  locals.declaration = declaration
  locals.player:rebind("b1", "key:z")
  return workloads.loop("player:redeclare(declaration)", locals)
end

--- A Controls of that many actions on one stick, one of them a chord, while the stick is held.
local function crowd(count)
  local actions = { a1 = { "pad:leftshoulder+leftstick" } }
  for number = 2, count do
    actions["a" .. number] = { "pad:leftstick" }
  end
  local input, fake = latch.fake()
  local player = input:controls { actions = actions, contexts = { menu = {} } }
  fake:plug():move("leftstick", 1, 0)
  input:poll()
  return { input = input, fake = fake, player = player }
end

--- Gives the seconds that `timed` takes, when each call of it follows one of `untimed`.
local function timing(locals, untimed, timed)
  local prepare = workloads.loop(untimed .. " " .. frame("", ""), locals)
  local call = workloads.loop(timed, locals)
  return function(count)
    local seconds = 0
    for _ = 1, count do
      prepare(1)
      local start = native.seconds()
      call(1)
      seconds = seconds + native.seconds() - start
    end
    return seconds
  end
end

--- Calls that change a Controls, by name. Each takes the number of actions.
workloads.CHANGES = {}

function workloads.CHANGES.push(count)
  return timing(crowd(count), "if player:context() then player:pop() end", "player:push 'menu'")
end

function workloads.CHANGES.pop(count)
  return timing(crowd(count), "player:push 'menu'", "player:pop()")
end

function workloads.CHANGES.set(count)
  return timing(crowd(count), "player:reset 'a2'", "player:set('a2', 'deadzone', 0.1)")
end

function workloads.CHANGES.load(count)
  local locals, lines = crowd(count), {}
  for number = 1, count do
    lines[number] = ("a%d = pad:rightstick, pad:dpad\na%d.curve = 2"):format(number, number)
  end
  locals.text = table.concat(lines, "\n")
  return timing(locals, "player:reset()", "player:load(text)")
end

--- A push, a pop and a set that affect one action each, beside that many others.
function workloads.bystanders(count)
  local input = latch.fake()
  local overlay = { blocks = "none", actions = { help = { "key:f1" } } }
  local player =
    input:controls { actions = workloads.actions(count - 1), contexts = { overlay = overlay } }
  local body = "player:push 'overlay' player:pop() player:set('b1', 'cooldown', _ % 2)"
  return workloads.loop(body, { input = input, player = player })
end

--- Twenty runs of the monkey, of so many seconds in all, on a game whose steps are empty.
function workloads.monkey(seconds)
  local function new(input)
    return { input = input, player = input:controls { actions = workloads.actions(16) } }
  end
  local function update(playing)
    for _ in playing.input:steps() do
    end
  end
  return function()
    latch.monkey { new = new, update = update, runs = 20, seconds = seconds / 20 }
  end
end

--- An open menu whose items are a grid of rectangles, with the focus in its first row.
local function menu_of(count)
  local locals, items = game(workloads.actions(16)), {}
  for place = 0, count - 1 do
    items[place + 1] =
      { x = place % 10 * 50, y = math.floor(place / 10) * 50, width = 40, height = 40 }
  end
  locals.items, locals.menu = items, locals.player:menu(items)
  locals.menu:open()
  return locals
end

local UPDATE = "for _ in menu:update() do end"

--- A game's whole frame: four keys change, it plays, shows three prompts, and has a hotbar open.
function workloads.realistic_frame()
  local locals, slots = game(workloads.actions(16)), {}
  for place = 1, 9 do
    slots[place] = { x = place * 50, y = 500, width = 40, height = 40 }
  end
  locals.fake:plug()
  locals.toggle, locals.menu = native.toggle, locals.player:menu(slots, { blocks = "none" })
  locals.menu:open()
  local hud = " player:prompt 'b1' player:prompt 'b2' player:prompt 'move' menu:focus() "
  return workloads.loop(frame("toggle(input)", QUERIES) .. hud .. UPDATE, locals)
end

function workloads.prompt()
  local locals = game(workloads.actions(16))
  locals.fake:plug()
  locals.input:poll()
  return workloads.loop("player:prompt 'move'", locals)
end

--- What a menu does, by name. Each takes the number of items.
workloads.MENUS = {}

function workloads.MENUS.idle(count)
  return workloads.loop(UPDATE, menu_of(count))
end

function workloads.MENUS.move(count)
  return timing(menu_of(count), "menu:focus(items[1]) fake:tap 'key:right'", UPDATE)
end

function workloads.MENUS.hover(count)
  local locals = menu_of(count)
  locals.at = { x = 9 }
  return timing(locals, "at.x = 68 - at.x fake:point(at.x, 9)", UPDATE)
end

--- A move that finds no item whose search leads back, as at an edge.
function workloads.MENUS.edge(count)
  return timing(menu_of(count), "fake:tap 'key:up'", UPDATE)
end

--- The same, after an item has moved.
function workloads.MENUS.changed(count)
  return timing(menu_of(count), "items[2].y = 1 - items[2].y fake:tap 'key:up'", UPDATE)
end

--- The same, when the items are not in rows.
function workloads.MENUS.relink(count)
  return timing(menu_of(count), "items[2].y = 41 - items[2].y fake:tap 'key:up'", UPDATE)
end

local function scattered_menu(count)
  local locals, random = menu_of(count), new_random(1)
  local side = math.floor(60 * math.sqrt(count))
  for place, item in ipairs(locals.items) do
    item.x, item.y = random:integer(0, side), place == 1 and -50 or random:integer(0, side)
  end
  return locals
end

--- The same, when they lie anywhere.
function workloads.MENUS.scattered(count)
  local change = "items[2].disabled = not items[2].disabled fake:tap 'key:up'"
  return timing(scattered_menu(count), change, UPDATE)
end

--- The worst case: they lie anywhere, and every one has moved.
function workloads.MENUS.worst(count)
  local change = "for _, item in ipairs(items) do item.x = -item.x end fake:tap 'key:up'"
  return timing(scattered_menu(count), change, UPDATE)
end

--- A restore and eight steps in which buttons and the stick change, for twelve buttons.
function workloads.rollback()
  local playing = game(workloads.actions(12))
  local locals, body = { track = playing.player:track() }, "track:restore(snapshot)"
  local pad = playing.fake:plug()
  for step = 0, 8 do
    playing.fake:tap("key:" .. workloads.KEYS[step + 1])
    pad:move("leftstick", math.cos(step / 2), math.sin(step / 2))
    workloads.loop(frame("", ""), playing)(1)
    locals["packed" .. step] = playing.player:pack()
    if step > 0 then body = body .. (" track:advance(packed%d)"):format(step) end
  end
  locals.track:advance(locals.packed0)
  locals.snapshot = locals.track:snapshot()
  return workloads.loop(body, locals)
end

return workloads
