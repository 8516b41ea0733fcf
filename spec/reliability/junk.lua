-- Wrong values, and argument lists with one of them in each place.
local latch = require "latch"

local junk = {}

local NIL = {}
local looped = {}
looped[1], looped.actions = looped, looped
local other_input = latch.fake()

-- No string here names a file outside the present folder.
local VALUES = {
  NIL,
  true,
  false,
  0,
  -1,
  1.5,
  2 ^ 53,
  math.mininteger or -2 ^ 63,
  math.huge,
  -math.huge,
  0 / 0,
  "",
  "1",
  "%s%n%",
  "jump\0",
  "\255\128",
  ("long"):rep(100),
  {},
  { {} },
  { [0.5] = 1, [true] = 2 },
  { [2] = "key:a" },
  looped,
  setmetatable({}, { __metatable = "latch.controls" }),
  function() end,
  coroutine.create(function() end),
  io.stdout,
  other_input.touch,
  (select(4, other_input:steps())),
}

local function with(original, key, value)
  local copy = {}
  for each, item in pairs(original) do
    copy[each] = item
  end
  copy[key] = value
  return copy
end

--- Calls `visit` with each wrong value.
function junk.each(visit)
  for _, value in ipairs(VALUES) do
    if value == NIL then value = nil end
    visit(value)
  end
end

local function is_plain_table(value)
  return type(value) == "table" and not getmetatable(value)
end

--- Calls `visit` with copies of `good` that are wrong in one place, up to `depth` tables down.
local function spoil(good, depth, visit)
  junk.each(visit)
  if not is_plain_table(good) or depth == 0 then return end
  for key, item in pairs(good) do
    spoil(item, depth - 1, function(wrong)
      visit(with(good, key, wrong))
    end)
  end
  for _, key in ipairs { "unheard_of", 7, true, NIL } do
    visit(with(good, key, "key:b"))
  end
end

--- Every `{ position, value }` that spoils a packed list of arguments from `first` on.
function junk.spoilers(arguments, first, depth)
  local spoilers = {}
  for position = first, arguments.n do
    spoil(arguments[position], depth, function(wrong)
      spoilers[#spoilers + 1] = { position = position, value = wrong }
    end)
  end
  return spoilers
end

function junk.spoiled(arguments, spoiler)
  return with(arguments, spoiler.position, spoiler.value)
end

return junk
