-- The API as it runs, as it is annotated and as the manual has it must be one and the same.
local dir = require "pl.dir"
local latch = require "latch"
local pages = require "spec.docs.pages"
local utils = require "pl.utils"

local input, fake = latch.fake()
local controls = input:controls { actions = { move = { "pad:dpad" } } }

-- Each kind of object, with the annotated classes that make it up.
local OBJECTS = {
  { latch, "latch" },
  { input, "Input" },
  { controls, "Controls", "Actions", "Queries" },
  { controls:track(), "Track", "Actions", "Queries" },
  { controls:capture(), "Capture" },
  { controls:menu {}, "Menu", "Overlay" },
  { controls:field(), "Field", "Overlay" },
  { input.keyboard, "Keyboard", "Device", "Queries" },
  { input.mouse, "Mouse", "Device", "Queries" },
  { input.touch, "Touch", "Device", "Queries" },
  { input.pads[1], "Pad", "Pluggable", "Device", "Queries" },
  { input.joysticks[1], "Joystick", "Pluggable", "Device", "Queries" },
  { fake, "Fake" },
  { select(2, latch.feed()), "Feed", "Fake" },
  { fake:plug(), "FakePad", "FakePlug" },
  { fake:plug_joystick(), "FakeJoystick", "FakePlug" },
  { latch.seats(input, { controls = {} }), "Seats" },
  { latch.motion { direction = "move", moves = {} }, "Motion" },
}
local CLASSES_IN_REFERENCE = { reader = "queries", player = "actions" }

local COMMON_CALLS, ALL_CALLS = pages["docs/reference.md"]:match "^(.-)(\n## latch\n.*)"

local source = ""
for _, path in ipairs(dir.getallfiles("lua", "*.lua")) do
  source = source .. assert(utils.readfile(path))
end

local function count_parameters(parameters)
  return select(2, parameters:gsub("[^, ]+", ""))
end

--- The number of parameters of each public function, by "class.name" in small letters.
local function annotated_functions()
  local functions = {}
  for class, name, parameters in source:gmatch "\nfunction (%u%a+):([%w_]+)%((.-)%)" do
    if not source:find("@class (private) latch." .. class .. "\n", 1, true) then
      functions[class:lower() .. "." .. name] = count_parameters(parameters)
    end
  end
  for name, parameters in source:gmatch "\nfunction latch%.([%w_]+)%((.-)%)" do
    functions["latch." .. name] = count_parameters(parameters)
  end
  return functions
end

local function documented_functions()
  local functions = {}
  for class, name, parameters in ALL_CALLS:gmatch "\n| `(%a+)[.:]([%w_]+)%((.-)%)`" do
    functions[(CLASSES_IN_REFERENCE[class] or class) .. "." .. name] = count_parameters(parameters)
  end
  return functions
end

local function methods_of(object)
  local methods = {}
  for name, value in pairs(object == latch and latch or debug.getmetatable(object).__index) do
    if type(value) == "function" then methods[name] = true end
  end
  return methods
end

--- The public fields of an annotated class.
local function fields_of(class)
  local fields = {}
  local start = "\n%-%-%-@class latch%." .. class .. "%f[:\n][^\n]*\n"
  local lines = assert(source:match(start .. "(.-)\n[^-]"), class)
  for name in lines:gmatch "@field ([%w_]+)" do
    fields[name] = true
  end
  return fields
end

--- The local table of defaults that a module checks its options against.
local function options_in(module, name)
  local text = assert(utils.readfile("lua/latch/" .. module .. ".lua"))
  local body =
    assert(text:match("\nlocal " .. name .. " = (%b{})"), name):sub(2, -2):gsub("%b{}", "")
  local options = {}
  for option in body:gmatch "([%w_]+) =" do
    options[option] = true
  end
  return options
end

local function missing_from(page, names)
  local missing = {}
  for name in pairs(names) do
    if not pages[page]:find("`" .. name .. "[` ]") then missing[#missing + 1] = name end
  end
  return missing
end

describe("the API", function()
  local annotated = annotated_functions()

  for _, kind in ipairs(OBJECTS) do
    it("of " .. kind[2] .. " is what is annotated", function()
      local expected = {}
      for place = 2, #kind do
        for full_name in pairs(annotated) do
          local name = full_name:match("^" .. kind[place]:lower() .. "%.(.*)")
          if name then expected[name] = true end
        end
      end
      assert.same(expected, methods_of(kind[1]))
    end)
  end

  it("as annotated is what the reference lists, with as many parameters", function()
    assert.same(annotated, documented_functions())
  end)

  it("has the dozen calls that the reference opens with", function()
    local objects, count = { latch = latch, input = input, player = controls }, 0
    for object, name in COMMON_CALLS:gmatch "\n| `(%a+)[.:]([%w_]+)" do
      assert.is_true(methods_of(objects[object])[name], name)
      count = count + 1
    end
    assert.equal(12, count)
  end)

  for _, options in ipairs {
    { "Options", "init", "OPTIONS", "docs/reference.md" },
    { "Declaration", "action/declaration", "CONTROLS_OPTIONS", "docs/reference.md" },
    { "ContextDeclaration", "action/declaration", "CONTEXT_OPTIONS", "docs/contexts.md" },
    { "MenuOptions", "menu/menu", "OPTIONS", "docs/menus.md" },
    { "FieldOptions", "menu/field", "OPTIONS", "docs/menus.md" },
    { "CaptureOptions", "player/capture", "OPTIONS", "docs/reference.md" },
    { "SeatsOptions", "player/seats", "OPTIONS", "docs/seats.md" },
    { "KeyboardShare", "player/entrants", "SHARE_OPTIONS", "docs/seats.md" },
    { "MotionOptions", "moves/motion", "OPTIONS", "docs/replay.md" },
    { "MonkeyOptions", "tools/monkey/plan", "OPTIONS", "docs/tools.md" },
    { "AuditOptions", "tools/audit/audit", "OPTIONS", "docs/tools.md" },
  } do
    it("takes the " .. options[1] .. " that are annotated and documented", function()
      assert.same(fields_of(options[1]), options_in(options[2], options[3]))
      assert.same({}, missing_from(options[4], fields_of(options[1])))
    end)
  end

  it("takes the action options that are annotated and documented", function()
    local taken, shaping = { type = true }, {}
    for _, name in ipairs { "negative", "positive", "left", "right", "up", "down" } do
      taken[name] = true
    end
    for prefix in pairs(require("latch.action.prefixes").KNOWN) do
      taken[prefix] = true
    end
    for name, rule in pairs(require("latch.action.options").RULES) do
      (rule.shapes and shaping or taken)[name] = true
    end
    assert.same(fields_of "ActionDeclaration", taken)
    assert.same(fields_of "Shaping", shaping)
    assert.same({}, missing_from("docs/bindings.md", shaping))
    assert.same({}, missing_from("docs/bindings.md", taken))
  end)

  it("has no field of an event, seat or request that the reference lacks", function()
    for _, class in ipairs { "Event", "Seat", "SeatChange", "Request", "FeedPadOptions" } do
      assert.same({}, missing_from("docs/reference.md", fields_of(class)))
    end
  end)

  it("knows every source that the manual names", function()
    local named, sources = 0, pages["docs/bindings.md"]:match "\n## Sources\n.-\n## "
    for name in sources:gmatch "[ ,]`(%l+:%w[%w.+:]*)`[, ]" do
      assert.is_string(input:label(name))
      named = named + 1
    end
    assert.is_true(named > 40)
  end)
end)
