-- Every public function, called at the wrong time or from an odd place.
local calls = require "spec.reliability.calls"
local core = require "latch.core"
local game = require "spec.support.game"
local judge = require "spec.reliability.judge"
local world = require "spec.reliability.world"

local TICKING = { ["input.poll"] = true, ["input.steps"] = true, ["input.step"] = true }

--- The results of a call in a new world and what the world does next, or the call's message.
local function outcome(call, circumstance)
  local self, results, message = world.new(), nil, nil
  local arguments = call.arguments(self)
  circumstance(self, function()
    results, message = calls.attempt(call, self, arguments)
  end)
  return message or judge.show(results) .. judge.show(select(2, pcall(world.story, self)))
end

local function plainly(_, make)
  make()
end

describe("every public function", function()
  local leave_folder

  setup(function()
    leave_folder = world.enter_folder()
  end)

  teardown(function()
    leave_folder()
  end)

  local function expect_alike(first, second)
    for _, call in ipairs(calls.SAMPLED) do
      assert.equal(outcome(call, first), outcome(call, second), call.label)
    end
  end

  --- The labels of the calls that still answer after `close`, without those of `spared` objects.
  local function answering_after(close, closed, spared)
    local labels = {}
    for _, call in ipairs(calls.WORKING) do
      local self = world.new()
      local arguments = call.arguments(self)
      close(self)
      local results, message = calls.attempt(call, self, arguments)
      assert(results or message == "attempt to use a closed " .. closed, message)
      assert(results or not spared[call.object], call.label)
      if results and not spared[call.object] then labels[#labels + 1] = call.label end
    end
    return table.concat(labels, " ")
  end

  it("raises after its input is closed, unless it is a track's or only cleans up", function()
    local function close(self)
      self.input:close()
    end
    assert.equal(
      "controls.close fake_joystick.force fake_pad.led fake_pad.motors fake_pad.player "
        .. "fake_pad.sensing fake_pad.trigger_effect fake_pad.trigger_motors field.close "
        .. "input.close latch.fake latch.feed latch.monkey latch.motion latch.replay menu.close",
      answering_after(close, "input", { track = true })
    )
  end)

  it("raises after its Controls is closed, as its menus do, while other objects work", function()
    local others = world.new()
    others.latch, others.controls, others.motion, others.menu, others.field =
      true, nil, nil, nil, nil
    local function close(self)
      self.controls:close()
    end
    assert.equal(
      "controls.close field.close menu.close",
      answering_after(close, "controls", others)
    )
  end)

  it("does the same in a coroutine", function()
    expect_alike(plainly, function(_, make)
      coroutine.wrap(make)()
    end)
  end)

  it("does the same after a step that raised as after one that did not", function()
    local function after_step(body)
      return function(self, make)
        pcall(self.input.step, self.input, body)
        make()
      end
    end
    expect_alike(after_step(function() end), after_step(error))
  end)

  it("works inside a step, unless it would start a tick", function()
    for _, call in ipairs(calls.WORKING) do
      local self = world.new()
      local arguments, steps = call.arguments(self), 0
      for _ in self.input:steps() do
        local _, message = calls.attempt(call, self, arguments)
        -- LuaJIT cannot tell a nested call from one after a `break`.
        local is_refused = TICKING[call.label] and _VERSION ~= "Lua 5.1"
        assert.equal(is_refused and call.name .. " cannot be called inside a step" or nil, message)
        steps = steps + 1
      end
      assert.equal(1, steps)
    end
  end)

  it("works while a coroutine is suspended or has died inside a step", function()
    for _, call in ipairs(calls.SAMPLED) do
      local self = world.new()
      local arguments = call.arguments(self)
      local stepper = coroutine.create(function()
        for _ in self.input:steps() do
          coroutine.yield()
        end
      end)
      coroutine.resume(coroutine.create(function()
        self.input:step(error, 0)
      end))
      assert(coroutine.resume(stepper))
      assert.is_nil(select(2, calls.attempt(call, self, arguments)))
      assert(coroutine.resume(stepper))
    end
  end)
end)

describe("a step that goes wrong", function()
  local function with_two_steps_owed()
    local self = game.new { actions = { jump = "key:space" } }
    self.fake:tap "key:space"
    self.wait(20)
    self.fake:tap "key:space"
    self.frame(15)
    return self
  end

  it("keeps its press, and leaves the next step owed with its own", function()
    local self = with_two_steps_owed()
    assert.has_error(function()
      for _ in self.input:steps() do
        error "the game's own"
      end
    end, "the game's own")
    assert.same({ { "jump pressed", "jump released" } }, self.steps())
    assert.same({}, self.step())
  end)

  it("passes an error value of any type through `step`", function()
    local self, problem = with_two_steps_owed(), {}
    local _, raised = pcall(self.input.step, self.input, function()
      error(problem)
    end)
    assert.equal(problem, raised)
    assert.same({ "jump pressed x2", "jump released x2" }, self.edges())
  end)

  it("ends its loop when it closes the input", function()
    local self, steps = with_two_steps_owed(), 0
    for _ in self.input:steps() do
      steps = steps + 1
      self.input:close()
    end
    assert.equal(1, steps)
  end)
end)

describe("a load that a rebind interrupts", function()
  it("lists the bindings that it hears", function()
    local self = game.new { actions = { jump = "key:space", fire = "key:f" } }
    local install = core.install
    finally(function()
      core.install = install
    end)
    -- Where a finalizer would come in: after `load` has chosen what to change.
    function core.install(...)
      core.install = install
      self.player:rebind("jump", "key:j")
      install(...)
    end
    self.player:load "fire = key:g"
    assert.same({ "key:j" }, self.player:bindings "jump")
    self.fake:press "key:j"
    self.fake:press "key:g"
    assert.same({ "fire pressed", "jump pressed" }, self.frame())
  end)
end)
