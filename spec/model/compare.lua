-- Plays a scenario on latch and on the model, and compares every answer of every tick.
local core = require "latch.core"
local modelled_input = require "spec.model.input"
local stage = require "spec.properties.stage"
local tablex = require "pl.tablex"
local verdict = require "spec.properties.verdict"
local words = require "spec.support.words"
local written = require "spec.support.written"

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
local NONE, TOLERANCE = {}, 1e-5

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

local function is_told(why, reason, by, source, device, time)
  return why.reason == reason
    and why.by == by
    and why.source == source
    and why.device == device
    and (not time or math.abs(why.time - time) < TOLERANCE)
end

--- Where the model allows several answers, it goes on with the one that latch gave.
local function compare_why(player, modelled, cell)
  local sentence, why = player:why(cell.name)
  local fate = cell.fate
  local equals = fate and fate.equals or NONE
  if fate then fate.equals = nil end
  if is_told(why, modelled:why(cell, fate)) then return end
  -- The world ahead does not know what the steps made of a press, once they go their own way.
  if cell.was_split and (not fate or fate.is_open or fate.is_owned) then return end
  for _, equal in ipairs(equals) do
    cell.fate = equal
    if is_told(why, modelled:why(cell, equal)) then return end
  end
  verdict.fail(
    "why %s is %s (%s), in the model %s",
    cell.name,
    written(why),
    sentence,
    written { modelled:why(cell, fate) }
  )
end

--- The model does not name one of two joysticks of the same model.
local function compare_capture(capture, modelled)
  local state, source = capture:result()
  source = source and source:gsub("%.%x+/", "/")
  expect("a capture", "the state of", state, modelled.state)
  expect("a capture", "the source of", source, modelled.source)
end

-- An edit that leaves a Controls as it was is no change, and the model is not told of it.
local IS_EDIT = { bind = true, unbind = true, reset = true }
local function setups_of(player)
  return tablex.values(core.state(player, core.classes.controls).setups)
end

local function watched_in(scenario)
  local lacks = { joy1 = not scenario.models, touch = not scenario.zones }
  local watched = WATCHED[scenario.seed % #WATCHED + 1]
  return lacks[watched[1]] and WATCHED[scenario.seed % 3 + 1] or watched
end

--- Gives the number of device events, and of ticks, that it compared.
return function(scenario)
  local model = modelled_input.new(scenario)
  local ahead, observer, twins, events, ticks = model.ahead, {}, {}, 0, 0
  local input, players, captures, former_setups

  local function compare_whys()
    if scenario.skips_why then return end
    for _, twin in ipairs(twins) do
      if twin.number and not (twin.cell.was_crowded or model.behind[twin.number].is_split) then
        compare_why(twin.reader, ahead.players[twin.number], twin.cell)
      end
    end
  end

  local function add_twins(reader, cells, number)
    for _, cell in tablex.sort(cells) do
      table.insert(twins, { reader = reader, cell = cell, number = number })
    end
  end

  local function view_of(twin)
    if not twin.number then return ahead.clock.views[twin.cell] end
    local answering = model:world_of(twin.number)
    return answering.clock.views[answering.players[twin.number].cells[twin.cell.name]]
  end

  function observer.start(played)
    input, players, captures = played.input, played.players, played.captures
    core.mirror(input, 0) -- the model takes no pad for a copy of another
    input.joysticks[1]:connected() -- from here on, a player who loses them has lost something
    for number, player in ipairs(played.players) do
      add_twins(player, ahead.players[number].cells, number)
    end
    local device, names = unpack(watched_in(scenario))
    add_twins(input:device(device), ahead:watch(device, names).cells)
  end

  function observer.admits(move)
    former_setups = IS_EDIT[move[1]] and setups_of(players[move[2]])
    return true
  end

  -- Once the model has met a case that the rules leave open, the rest is not compared or counted.
  function observer.moved(move, result)
    if model:is_open() then return end
    if former_setups and tablex.compare_no_order(former_setups, setups_of(players[move[2]])) then
      return
    end
    local modelled = model:perform(move)
    if model:is_open() then return end
    local is_crowded = move[1] == "take"
      and model:world_of(move[2]).players[move[2]].cells[move[3]].was_crowded
    if not is_crowded then expect(move[3], move[1], result, modelled) end
    if move[1] ~= "wait" and not stage.is_event(move) then compare_whys() end
  end

  function observer.ticked(clock, move)
    if model:is_open() then return end
    local queue = clock == "frame" and model.queue or NONE
    if clock == "frame" then
      model:poll()
    elseif move[1] == "step" then
      model:step(move[2])
    else
      expect("a step", "owing", true, model:next_step())
    end
    if model:is_open() then return end
    for _, queued in ipairs(queue) do
      if queued[1] ~= "wait" then events = events + 1 end
    end
    ticks = ticks + 1
    expect(clock, "the time of the", input:time(), ahead.clock.time / 1000)
    for number, capture in pairs(captures) do
      compare_capture(capture, ahead.captures[number])
    end
    for _, twin in ipairs(twins) do
      compare_cell(twin.reader, twin.cell.name, view_of(twin))
    end
    compare_whys()
  end

  function observer.stepped(move)
    if model:is_open() then return end
    if move[1] == "steps" then expect("a step", "owing", false, model:next_step()) end
    model:leave_step()
  end

  stage.play(scenario, observer)
  return events, ticks
end
