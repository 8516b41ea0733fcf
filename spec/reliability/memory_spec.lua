local child = require "spec.reliability.child"
local collect = require "spec.support.collect"
local effort = require "spec.support.effort"
local latch = require "latch"
local world = require "spec.reliability.world"

local function survived(program, what, most)
  local output = child.run_lua(program, most)
  return tonumber(output:match("^(%d+) " .. what .. " survived\n$")) or error(output, 0)
end

describe("the collector", function()
  it("frees all that an input and its objects held, closed or not", function()
    local held = setmetatable({}, { __mode = "k" })
    local function use(closes)
      local self = world.new()
      world.story(self)
      if closes then self.input:close() end
      for name, object in pairs(self) do
        held[object] = name
      end
    end
    use(true)
    use(false)
    collect()
    assert.is_nil(select(2, next(held)))
  end)

  it("frees the Controls that a living input's script lets go of", function()
    local input = latch.fake()
    local function kibibytes_after(count)
      for _ = 1, count do
        input:controls { actions = { jump = "key:space" } }
      end
      return collect()
    end
    local before = kibibytes_after(1)
    assert.is_true(kibibytes_after(100) - before < 500) -- one takes about 100
  end)

  it("closes the files of inputs that were never closed", function()
    finally(world.enter_folder())
    local before = world.open_files()
    local inputs = { latch.fake(), (assert(latch.replay "played.rec")) }
    assert(inputs[1]:record "new.rec")
    assert.equal(before + 2, world.open_files())
    inputs[1], inputs[2] = nil, nil
    assert.equal(before, world.open_files())
  end)
end)

if not child.HAS_NATIVE_PARTS then return end

describe("every public function", function()
  it("leaves a usable state when any of its allocations fails", function()
    local most = effort(2, 10, 1e4)
    assert.is_true(survived("starve", "failures", most) > 10)
  end)

  it("gives an answer or an error while a finalizer closes or rebinds", function()
    local most = effort(1, 2, 1e4)
    assert.is_true(survived("interrupt", "interruptions", most) > 10)
  end)
end)

describe("a running game", function()
  local allocator = require "spec_allocator"
  local QUERIES = {
    "down",
    "pressed",
    "released",
    "cancelled",
    "press_count",
    "release_count",
    "duration",
    "repeated",
    "value",
  }

  local function ask(reader, button, vector)
    for _, query in ipairs(QUERIES) do
      reader[query](reader, button)
    end
    reader:axis(button, button)
    if vector then reader:vector(vector) end
  end

  local function new_frame(self)
    local input, controls, packed = self.input, self.controls, self.controls:pack()
    local function read()
      ask(controls, "jump", "move")
      ask(self.track, "move.left", "move")
      ask(self.keyboard, "space")
      ask(self.mouse, "left", "motion")
      ask(self.touch, "any")
      ask(self.pad, "south", "leftstick")
      self.track:advance(packed)
      return controls:take("jump", 0.1), self.track:take "jump", input:time(), input:alpha()
    end
    return function()
      input:poll()
      read()
      for _ in input:steps() do
        read()
      end
      input:step(read)
      input:skip()
      input:wait()
    end
  end

  it(
    "allocates nothing in poll, steps, queries and take, once it has met its busiest frame",
    function()
      local self, bytes = world.new(), 0
      local frame = new_frame(self)
      -- A collection may shrink Lua's own stack, which the first frame has grown.
      collectgarbage "stop"
      finally(function()
        collectgarbage "restart"
      end)
      assert.is_nil(select(3, allocator.count(frame)))
      for number = 1, 120 do
        if number == 61 then bytes = 0 end
        for _ = 1, number % 60 == 30 and 5000 or 1 do
          self.fake:tap "key:j"
        end
        self.fake:motion(number, 1)
        self.fake:type "a"
        self.fake:focus(number % 10 > 0)
        self.fake_pad:move("leftstick", number % 3 - 1, 0)
        self.fake:advance(number % 4 / 60)
        bytes = bytes + select(2, allocator.count(frame))
      end
      assert.equal(0, bytes)
    end
  )

  it("is watched by a counter that does see allocation", function()
    assert.is_true(select(2, allocator.count(latch.fake)) > 100000)
  end)
end)
