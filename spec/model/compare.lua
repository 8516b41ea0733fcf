-- Plays a scenario on latch and on the model, and compares every answer of every tick.
local stage = require "spec.properties.stage"
local verdict = require "spec.properties.verdict"
local world = require "spec.model.world"

local PAD_SOURCES = { "pad:south", "pad:dpad.left", "pad:righttrigger", "pad:leftstick.left" }
local WATCHED = {
  { "keyboard", { "key:a", "key:shift" } },
  { "mouse", { "mouse:left", "mouse:any", "mouse:wheel.up", "mouse:motion", "mouse:wheel.y" } },
  { "pad1", PAD_SOURCES },
}
local TOLERANCE = 1e-5

local function expect(name, query, answer, modelled)
  if answer == modelled then return end
  if type(answer) == "number" and math.abs(answer - modelled) < TOLERANCE then return end
  verdict.fail("%s %s is %s, in the model %s", query, name, tostring(answer), tostring(modelled))
end

local function compare_cell(reader, name, cell, view)
  expect(name, "down", reader:down(name), view.down)
  expect(name, "press_count", reader:press_count(name), view.presses)
  expect(name, "release_count", reader:release_count(name), view.releases)
  expect(name, "cancelled", reader:cancelled(name), view.cancelled)
  expect(name, "duration", reader:duration(name), view.duration / 1000)
  expect(name, "repeated", reader:repeated(name), view.repeated)
  if not cell.is_vector then return expect(name, "value", reader:value(name), view.x) end
  local x, y = reader:vector(name)
  expect(name, "x of", x, view.x)
  expect(name, "y of", y, view.y)
end

--- Gives the number of device events, and of ticks, that it compared.
return function(scenario)
  local model = world.new(scenario.options, scenario.declarations)
  local observer, twins, input, events, ticks = {}, {}, nil, 0, 0

  function observer.start(played)
    input = played.input
    for number, player in ipairs(played.players) do
      twins[number] = { reader = player, cells = model.players[number].cells }
    end
    for _, watched in ipairs(WATCHED) do
      local cells = model:watch(watched[1], watched[2]).cells
      table.insert(twins, { reader = input[watched[1]] or input.pads[1], cells = cells })
    end
  end

  function observer.moved(move, result)
    expect(tostring(move[3]), move[1], result, model:perform(move))
  end

  function observer.ticked(clock, move)
    if clock == "frame" then
      events = events + #model.queue
      model:poll()
    elseif move[1] == "step" then
      model:step(move[2])
    else
      expect("a step", "owing", true, model:next_step())
    end
    ticks = ticks + 1
    expect(clock, "the time of the", input:time(), model.clock.time / 1000)
    for _, twin in ipairs(twins) do
      for name, cell in pairs(twin.cells) do
        compare_cell(twin.reader, name, cell, model.clock:view(cell))
      end
    end
  end

  function observer.stepped(move)
    if move[1] == "steps" then expect("a step", "owing", false, model:next_step()) end
    model:leave_step()
  end

  stage.play(scenario, observer)
  return events, ticks
end
