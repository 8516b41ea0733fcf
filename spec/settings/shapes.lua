-- Shapes of settings text, each the worst for some part of loading. The benchmark times them.
local shapes = {}

local LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"

--- A different word of some letters for each number, with `joint` between the letters.
local function word(number, length, joint)
  local letters = {}
  for place = 1, length do
    local digit = math.floor(number / (#LETTERS) ^ (place - 1)) % #LETTERS + 1
    letters[place] = LETTERS:sub(digit, digit)
  end
  return table.concat(letters, joint)
end

local function two_bytes(number)
  return string.char(62 + number % 190, 62 + math.floor(number / 190) % 190)
end

local function list_of(count, item)
  local items = {}
  for place = 1, count do
    items[place] = item(place)
  end
  return table.concat(items, ",")
end

--- By name, the line for each number.
shapes.LINES = {
  ["blank lines"] = function()
    return ""
  end,
  ["one junk letter"] = function()
    return "x"
  end,
  ["junk that never repeats"] = function(number)
    return two_bytes(number) .. word(math.floor(number / 190 ^ 2), 1)
  end,
  ["unknown actions"] = function(number)
    return two_bytes(number) .. "="
  end,
  ["unknown options"] = function(number)
    return "a." .. word(number, 4) .. "="
  end,
  ["sources with no prefix"] = function(number)
    return "a=" .. two_bytes(number)
  end,
  ["one short mistake"] = function()
    return "a=b"
  end,
  ["unknown sources"] = function(number)
    return "a=key:" .. word(number, 4)
  end,
  ["one action unbound"] = function()
    return "a="
  end,
  ["one action unbound, with comments"] = function(number)
    return "a=#" .. two_bytes(number)
  end,
  ["one action's chords"] = function(number)
    return "a=key:" .. word(number, 3, "+")
  end,
  ["sources that do not fit"] = function(number)
    return "v=key:" .. word(number, 3, "+")
  end,
  ["one option"] = function(number)
    return "a.gap=." .. number
  end,
  ["options that clash"] = function(number)
    return "a.outer=.1" .. number
  end,
  ["chords of any key"] = function(number)
    return ("b%d="):format(number)
      .. list_of(64, function(place)
        return ("key:%s+f%d+any"):format(word(place, 1), 1 + place % 7)
      end)
  end,
  ["keys as people type them"] = function(number)
    return ("b%d="):format(number) .. ("key:Page Up,esc,f1,Left Shift,"):rep(16)
  end,
  ["single keys"] = function(number)
    return ("b%d="):format(number)
      .. list_of(64, function(place)
        return "key:" .. word(place, 1)
      end)
  end,
}

--- A declaration with the actions that a text of these shapes sets.
function shapes.declaration(text)
  local actions = { a = "key:a", v = "pad:dpad" }
  for name in text:gmatch "%f[^\n%z](b%d+)=" do
    actions[name] = {}
  end
  return { actions = actions }
end

--- As many lines of a shape as fit in some bytes.
function shapes.text(name, bytes)
  local lines, size = {}, 0
  for number = 1, math.huge do
    local line = shapes.LINES[name](number) .. "\n"
    size = size + #line
    if size > bytes then return table.concat(lines) end
    lines[number] = line
  end
end

return shapes
