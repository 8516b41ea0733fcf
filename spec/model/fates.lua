-- What the model says became of the latest press for each cell. A cell's `fate` has the `reason`,
-- `time` and `by` that `why` gives, the `atom` and `device` that were pressed. The reason
-- "dropped" is a "hidden" that came afterwards. It also has:
--   is_owned  if the action has the press, so that what it does next is told of that press
--   level     how far a weak pull has come
--   equals    other fates that are as good an answer, such as those of keys that went down together
local tablex = require "pl.tablex"

local fates = {}

local ROUNDING = 1e-9

-- If a press reaches a cell in several ways, the one that came furthest counts.
local KINDS = {
  { "owned", "held" },
  { "cooling", "gesture", "cooldown" },
  { "found", "held" },
  { "weak", "weak" },
  { "outdone", "chord" },
  { "incomplete", "chord" },
  { "muted", "hidden" },
  { "hidden", "hidden" },
  { "withheld", "withheld" },
  { "captured", "captured" },
  { "foreign", "device" },
}
for rank, kind in ipairs(KINDS) do
  KINDS[kind[1]] = { rank = rank, reason = kind[2], by = kind[3] }
end

local function new(grip, kind, time, by)
  return {
    rank = KINDS[kind].rank,
    reason = KINDS[kind].reason,
    by = by or KINDS[kind].by or false,
    is_owned = kind == "owned",
    atom = grip.atom,
    device = grip.device,
    time = time,
    signal = grip.device.world.signals,
  }
end

local function is_about(fate, other)
  return fate and fate.device == other.device and fate.atom.name == other.atom.name
end

local function put(cell, fate)
  local former = cell.fate
  if not former or former.signal ~= fate.signal or fate.rank < former.rank then cell.fate = fate end
  return fate
end

--- A press has reached a grip, and `kind` says how far it got. It counts for the whole action too.
function fates.start(grip, kind, by)
  local each = grip.action
  put(each.cell, new(grip, kind, each.world.now, by))
  if grip.lane > 0 then put(each.lanes[grip.lane], new(grip, kind, each.world.now, by)) end
end

local function is_any_down(each)
  for _, cell in ipairs(each.lanes) do
    if cell.is_down then return true end
  end
  return each.cell.is_down
end

--- A stick or trigger has left its centre. A whole action that is down takes no notice.
function fates.stir(grip, level)
  local each = grip.action
  put(each.lanes[grip.lane] or each.cell, new(grip, "weak", each.world.now)).level = level
  if grip.lane == 0 or is_any_down(each) then return end
  put(each.cell, new(grip, "weak", each.world.now)).level = level
end

--- It has moved on, short of the press point. A whole action tells of its strongest weak pull.
function fates.waver(grip, level)
  local whole = grip.action.cell
  local fate = (grip.action.lanes[grip.lane] or whole).fate
  if not is_about(fate, grip) or fate.reason ~= "weak" or level <= fate.level + ROUNDING then
    return
  end
  fate.level = level
  if whole.fate.reason == "weak" and level > whole.fate.level + ROUNDING then
    whole.fate = tablex.update(tablex.copy(fate), { signal = whole.fate.signal })
  end
end

local UNSEEN = { hidden = true, device = true, weak = true }

local function reveal(cell, found)
  local fate = cell.fate
  if not fate or found.time > fate.time then
    cell.fate, found.equals = found, {}
  elseif is_about(fate, found) then
    if UNSEEN[fate.reason] then
      fate.reason, fate.by = "held", false
    end
  elseif fate.equals and fate.time == found.time then
    table.insert(fate.equals, found)
  end
end

--- A call of the script has shown a grip a source that is down, and has been since `time`.
function fates.reveal(grip, time)
  reveal(grip.action.cell, new(grip, "found", time))
  if grip.lane > 0 then reveal(grip.action.lanes[grip.lane], new(grip, "found", time)) end
end

--- The press that a cell has is given another reason. A slanting stick can press a whole action
--- while it is weak in each direction.
function fates.go_on(cell, reason, by)
  local fate, whole = cell.fate, cell.whole
  if not fate then return end
  if fate.is_owned or cell.has_lanes and fate.reason == "weak" then
    fate.reason, fate.by, fate.is_owned = reason, by or false, true
  end
  if whole and is_about(whole.fate, fate) and whole.fate.is_owned then
    whole.fate.reason, whole.fate.by = reason, by or false
  end
end

--- After a `take`. `is_left` says whether the cell's latest press is still there to be taken.
function fates.take(cell, is_taken, is_left)
  local fate = cell.fate
  if not fate then return end
  if is_taken and not is_left and fate.reason == "expired" then fate.reason = "pressed" end
  if not is_taken and is_left and fate.reason == "pressed" then fate.reason = "expired" end
end

return fates
