-- Gives a player of the world ahead the state of their twin in the world behind, once both have
-- played the same events. The frames learn of the difference by carries and cancels.
local tablex = require "pl.tablex"

local OF_ACTION = { "length", "is_past", "accepted", "serial", "owns", "is_muting" }
local OF_GRIP =
  { "state", "level", "is_past", "is_whole_past", "is_stirred", "is_admitted", "is_latest" }

local function origin_in(player, each, origin)
  return origin and player:origin(each, origin.atom, player.world[origin.device.name])
end

local function show_cell(each, cell, twin)
  if cell.is_down ~= twin.is_down then
    each:post_edge(cell, twin.is_down and "carry" or "cancel", each.world.now)
  end
  each:post_value(cell, twin.x, twin.y, twin.is_analog)
  if cell.fate then cell.fate.is_open = true end
  cell.was_split = true
end

--- Gives the action's own grips by those of its twin.
local function copy_grips(player, each, twin)
  local own = {}
  for index, grip in ipairs(each.grips) do
    local model = twin.grips[index]
    for _, field in ipairs(OF_GRIP) do
      grip[field] = model[field]
    end
    grip.began.at, grip.parcels = model.began.at, tablex.deepcopy(model.parcels)
    grip.origin, own[model] = origin_in(player, each, model.origin), grip
  end
  return own
end

local function copy_gesture(player, each, twin)
  for field, value in pairs(each.gesture) do
    if type(value) ~= "function" then each.gesture[field] = nil end
  end
  for field, value in pairs(twin.gesture) do
    local is_origin = field == "origin" or field == "held_from"
    if type(value) ~= "function" then
      each.gesture[field] = is_origin and origin_in(player, each, value) or value
    end
  end
end

local function copy_action(player, each, twin)
  for lane = 0, #each.lanes do
    show_cell(each, each.lanes[lane] or each.cell, twin.lanes[lane] or twin.cell)
  end
  for _, field in ipairs(OF_ACTION) do
    each[field] = twin[field]
  end
  local own = copy_grips(player, each, twin)
  copy_gesture(player, each, twin)
  each.toggled, each.held_lanes = tablex.copy(twin.toggled), tablex.copy(twin.held_lanes)
  each.ways, each.parked, each.off_from = {}, {}, tablex.copy(twin.off_from)
  for device, memory in pairs(twin.ways) do
    each.ways[player.world[device.name]] = tablex.copy(memory)
  end
  for lane, grip in pairs(twin.parked) do
    each.parked[lane] = own[grip]
      or { atom = grip.atom, lane = lane, device = player.world[grip.device.name] }
  end
end

return function(player, twin)
  player.world.is_in_review = true
  for index, each in ipairs(player.actions) do
    copy_action(player, each, twin.actions[index])
  end
  for _, each in ipairs(player.actions) do
    for _, grip in ipairs(each.grips) do
      grip.reachable = player:reaches(grip)
    end
  end
  player.kept_back, player.world.is_in_review = tablex.copy(twin.kept_back), false
end
