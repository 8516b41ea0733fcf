-- Records of format 2 that no fake makes. docs/formats.md describes the bytes.
local made_recording = require "spec.support.made_recording"
local support = require "spec.support.game"

local PRESS, RELEASE, FOCUS, HELD, UNKNOWN_KIND, FRAME, STATE_END = 0, 1, 16, 21, 63, 64, 66
local GLOVE, KEYBOARD, MOUSE, WINDOW = "\0", "\1", "\2", "\3"
local KEY_A, KEY_B, LEFT_CTRL, NO_VALUES, ONE = "\4", "\5", "\224\1", "\0", "\1\2"

-- 60 steps a second, 8 at most, a debounce of 15 ns, no background, from time 0, and no note.
local HEADER = "\0\0\0\0\0\0\78\64\8\15\0\0" .. "\4\5glove\1\8keyboard\1\5mouse\1\6window\1" .. "\0"

local function record(tag, bytes, nanoseconds_later)
  return string.char(tag, nanoseconds_later or 0, #bytes) .. bytes
end

--- A frame with some records, and 100 ns later a press of B.
local function open(first)
  local frame = first .. record(PRESS, KEYBOARD .. KEY_B .. NO_VALUES, 100) .. record(FRAME, "")
  return made_recording(2, HEADER .. record(STATE_END, "") .. frame)
end

local function sources_after(first)
  local input = assert(open(first))
  assert.is_true(input:poll())
  return support.listed(input:events(), "source")
end

describe("a recording", function()
  for unknown, skipped in pairs {
    ["kind of event"] = record(UNKNOWN_KIND, KEYBOARD .. KEY_A .. NO_VALUES),
    device = record(PRESS, GLOVE .. KEY_A .. NO_VALUES),
    source = record(PRESS, MOUSE .. "\99" .. NO_VALUES),
  } do
    it("of a later latch plays without its unknown " .. unknown, function()
      assert.same({ "key:b" }, sources_after(skipped))
    end)
  end

  it("of a later latch plays an event that has further fields", function()
    local longer = record(PRESS, KEYBOARD .. KEY_A .. NO_VALUES .. "more")
    assert.same({ "key:a", "key:b" }, sources_after(longer))
  end)

  it("finds a character on its US key, whatever that types, until it has Shift's levels", function()
    local CHARACTER, LAYOUT, SLASH = 18, 19, "\56"
    local types_minus, and_has_levels = "\1\90", "\65\90\2"
    for values, fires in pairs { [types_minus] = true, [and_has_levels] = false } do
      local layout = record(CHARACTER, KEYBOARD .. SLASH .. values)
        .. record(LAYOUT, KEYBOARD .. NO_VALUES)
      local input = assert(open(layout .. record(PRESS, KEYBOARD .. SLASH .. NO_VALUES)))
      local player = input:controls { actions = { help = "char:?" } }
      input:poll()
      assert.equal(fires, player:pressed "help")
    end
  end)

  it("debounces only keys, unless its first state says that every button is", function()
    local click = record(PRESS, MOUSE .. "\0" .. NO_VALUES)
      .. record(RELEASE, MOUSE .. "\0" .. NO_VALUES)
    for values, presses in pairs { [ONE] = 2, ["\5\2\2"] = 1 } do
      local input = assert(open(record(FOCUS, WINDOW .. values) .. click .. click))
      input:poll()
      assert.equal(presses, input.mouse:press_count "left")
    end
  end)

  it("is damaged if a record is shorter than its fields", function()
    support.fails("damaged", open(record(PRESS, KEYBOARD .. KEY_A) .. NO_VALUES))
  end)
end)

describe("a modifier that is found held as focus returns", function()
  it("outlasts its release that was being debounced when focus was lost", function()
    local function tap(key)
      return record(PRESS, KEYBOARD .. key .. NO_VALUES)
        .. record(RELEASE, KEYBOARD .. key .. NO_VALUES)
    end
    local away_and_back = record(FOCUS, WINDOW .. NO_VALUES) .. record(FOCUS, WINDOW .. ONE)
    local found = record(HELD, KEYBOARD .. LEFT_CTRL .. NO_VALUES)
    local input = assert(open(tap(LEFT_CTRL) .. away_and_back .. found .. tap(KEY_A)))
    local player = input:controls { actions = { bold = "key:ctrl+b" } }
    input:poll()
    assert.is_true(player:pressed "bold")
  end)
end)
