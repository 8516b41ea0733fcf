local calls = require "spec.reliability.calls"
local child = require "spec.reliability.child"
local effort = require "spec.support.effort"
local judge = require "spec.reliability.judge"
local junk = require "spec.reliability.junk"
local latch = require "latch"
local world = require "spec.reliability.world"

local DEEPEST_TABLE, STRIDE = 6, effort(9, 1, 1)

describe("every public function", function()
  local leave_folder, untouched

  setup(function()
    leave_folder = world.enter_folder()
    untouched = world.story(world.new())
  end)

  teardown(function()
    leave_folder()
  end)

  local function attempt_spoiled(call, self, spoiler)
    local arguments = junk.spoiled(call.arguments(self), spoiler)
    -- Options that a fake takes would open real devices.
    if call.opens_sdl and pcall(latch.fake, arguments[1]) then return nil end
    local label = ("%s with %s as argument %d"):format(
      call.label,
      judge.show(spoiler.value),
      spoiler.position
    )
    return judge.attempt(label, call.subject, arguments)
  end

  --- A call that is taken may change the world, so the next one gets a new world.
  local function refused_spoilers(call)
    local self, refused = world.new(), {}
    local spoilers = junk.spoilers(call.arguments(self), call.is_method and 2 or 1, DEEPEST_TABLE)
    for _, spoiler in ipairs(child.sample(spoilers, STRIDE)) do
      if attempt_spoiled(call, self, spoiler) then
        self = world.new()
      else
        refused[#refused + 1] = spoiler
      end
    end
    return refused
  end

  it("works with its ordinary arguments, which calls.lua lists", function()
    assert.is_true(#calls.WORKING > 150)
    for _, call in ipairs(calls.WORKING) do
      local _, message = calls.attempt(call, world.new())
      assert.is_nil(message, call.label)
    end
  end)

  it("refuses a wrong self, says what it has to be, and changes nothing", function()
    local self = world.new()
    for _, call in ipairs(calls.ALL) do
      local arguments = call.arguments(self)
      local function expect_refusal(wrong)
        if not call.is_method or rawequal(wrong, self[call.object]) then return end
        arguments[1] = wrong
        local _, message = calls.attempt(call, self, arguments)
        assert(
          tostring(message):find "^self must be a latch ",
          call.label .. ": " .. tostring(message)
        )
      end
      junk.each(function(wrong)
        local is_device = getmetatable(wrong) == "latch.touch"
        expect_refusal(is_device and self.motion or wrong)
      end)
      expect_refusal(self.fake)
      expect_refusal(self.capture)
    end
    assert.equal(untouched, world.story(self))
  end)

  it("tells its objects from other userdata, while many come and go", function()
    local input, fake = latch.fake()
    for _ = 1, 2 do
      local players = {}
      for number = 1, 600 do
        players[number] = input:controls { actions = { jump = { "key:" .. number % 10 } } }
      end
      fake:tap "key:7"
      input:poll()
      for number, player in ipairs(players) do
        assert.equal(number % 10 == 7, player:pressed "jump")
        local _, message = pcall(player.pressed, io.stdout, "jump")
        assert.matches("self must be a latch ", message)
      end
      collectgarbage()
    end
  end)

  local example = world.new()
  for _, call in ipairs(calls.ALL) do
    if call.arguments(example).n > (call.is_method and 1 or 0) then
      it(
        call.label .. " refuses wrong arguments at the caller's line, and changes nothing",
        function()
          local refused, self = refused_spoilers(call), world.new()
          assert.is_true(#refused > 0)
          for _, spoiler in ipairs(refused) do
            attempt_spoiled(call, self, spoiler)
          end
          assert.equal(untouched, world.story(self))
        end
      )
    end
  end
end)
