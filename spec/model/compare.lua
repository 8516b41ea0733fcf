-- Plays a scenario on latch and on the model, and compares every answer of every tick.
local stage = require "spec.properties.stage"
local tablex = require "pl.tablex"
local verdict = require "spec.properties.verdict"
local words = require "spec.support.words"
local world = require "spec.model.world"

local unpack = table.unpack or unpack

-- A scenario compares the queries of one device.
local WATCHED = {
  { "keyboard", words "key:a key:shift" },
  {
    "mouse",
    words "mouse:left mouse:any mouse:wheel.up mouse:motion mouse:wheel.y mouse:button16",
  },
  { "pad1", words "pad:south pad:dpad.left pad:righttrigger pad:leftstick.left pad:swipe" },
  { "joy1", words "joy:button128 joy:hat4.up joy:any joy:axis1.negative joy:axis1.rising" },
  { "touch", words "touch:any touch:a touch:cross.up touch:walk.left touch:look" },
}
local TOLERANCE = 1e-5

local function expect(name, query, answer, modelled)
  if answer == modelled then return end
  if type(answer) == "number" and math.abs(answer - modelled) < TOLERANCE then return end
  verdict.fail(
    "%s %s is %s, in the model %s",
    query,
    tostring(name),
    tostring(answer),
    tostring(modelled)
  )
end

local function compare_cell(reader, name, view)
  expect(name, "down", reader:down(name), view.down)
  expect(name, "press_count", reader:press_count(name), view.presses)
  expect(name, "release_count", reader:release_count(name), view.releases)
  expect(name, "cancelled", reader:cancelled(name), view.cancelled)
  expect(name, "duration", reader:duration(name), view.duration / 1000)
  expect(name, "repeated", reader:repeated(name), view.repeated)
  if not view.cell.is_vector then return expect(name, "value", reader:value(name), view.x) end
  local x, y = reader:vector(name)
  expect(name, "x of", x, view.x)
  expect(name, "y of", y, view.y)
end

local function compare_capture(capture, modelled)
  local state, source = capture:result()
  expect("a capture", "the state of", state, modelled.state)
  expect("a capture", "the source of", source, modelled.source)
end

local function watched_in(scenario)
  local lacks = { joy1 = not scenario.models, touch = not scenario.zones }
  local watched = WATCHED[scenario.seed % #WATCHED + 1]
  return lacks[watched[1]] and WATCHED[scenario.seed % 3 + 1] or watched
end

--- Gives the number of device events, and of ticks, that it compared.
return function(scenario)
  local model = world.new(scenario)
  local observer, twins, events, ticks = {}, {}, 0, 0
  local input, captures

  local function add_twins(reader, cells)
    for _, cell in tablex.sort(cells) do
      table.insert(twins, { reader = reader, cell = cell })
    end
  end

  function observer.start(played)
    input, captures = played.input, played.captures
    assert(input.joysticks) -- from here on, a player who loses them has lost something
    for number, player in ipairs(played.players) do
      add_twins(player, model.players[number].cells)
    end
    local device, names = unpack(watched_in(scenario))
    add_twins(input:device(device), model:watch(device, names).cells)
  end

  function observer.moved(move, result)
    expect(move[3], move[1], result, model:perform(move))
  end

  function observer.ticked(clock, move)
    if clock == "frame" then
      for _, queued in ipairs(model.queue) do
        if queued[1] ~= "wait" then events = events + 1 end
      end
      model:poll()
    elseif move[1] == "step" then
      model:step(move[2])
    else
      expect("a step", "owing", true, model:next_step())
    end
    ticks = ticks + 1
    expect(clock, "the time of the", input:time(), model.clock.time / 1000)
    for number, capture in pairs(captures) do
      compare_capture(capture, model.captures[number])
    end
    local views = model.clock.views
    for _, twin in ipairs(twins) do
      compare_cell(twin.reader, twin.cell.name, views[twin.cell])
    end
  end

  function observer.stepped(move)
    if move[1] == "steps" then expect("a step", "owing", false, model:next_step()) end
    model:leave_step()
  end

  stage.play(scenario, observer)
  return events, ticks
end
