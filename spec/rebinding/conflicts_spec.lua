local support = require "spec.support.game"

describe("conflicts", function()
  local function conflicts(others, source, contexts)
    others.mine = { "key:f12" }
    return support.new({ actions = others, contexts = contexts }).player:conflicts("mine", source)
  end

  it("lists the other actions and directions on a source, by name", function()
    local actions = { use = "key:e", lean = { positive = "key:e" }, duck = "key:c" }
    assert.same({ "lean.positive", "use" }, conflicts(actions, "KEY:E"))
    assert.same({}, conflicts(actions, "key:f12"))
  end)

  it("gives the bindings to take away, where they only overlap too", function()
    local _, bindings = conflicts({ run = { "key:shift", "key:r", "key:lshift" } }, "key:lshift")
    assert.same({ run = { "key:shift", "key:lshift" } }, bindings)
  end)

  it("counts the other directions of the same action", function()
    local player = support.new({ actions = { move = { left = "key:a", right = "key:d" } } }).player
    assert.same({ "move.right" }, player:conflicts("move.left", "key:d"))
    assert.same({}, player:conflicts("move.left", "key:a"))
  end)

  it("counts an action's own stick only where it pushes another way", function()
    local player = support.new({
      actions = {
        run = { "pad:leftstick.x" },
        aim = { "pad:rightstick", left = "pad:dpad.left", up = "pad:dpad.right" },
      },
    }).player
    assert.same({}, player:conflicts("run.negative", "pad:leftstick.left"))
    assert.same({ "run" }, player:conflicts("run.negative", "pad:leftstick.right"))
    assert.same({}, player:conflicts("aim.down", "pad:rightstick.down"))
    assert.same({ "aim.up" }, player:conflicts("aim", "pad:dpad"))
  end)

  for _, case in ipairs {
    { "key:shift", "key:lshift", true },
    { "key:lshift", "key:rshift", false },
    { "key:any", "key:q", true },
    { "key:any", "mouse:left", false },
    { "pad:any", "pad:dpad.up", true },
    { "pad:a", "pad:south", true },
    { "pad:leftstick", "pad:leftstick.up", true },
    { "pad:leftstick.x", "pad:leftstick.up", false },
    { "pad:nav", "pad:dpad.left", true },
    { "pad:nav.up", "pad:leftstick.y", true },
    { "pad:nav", "pad:rightstick", false },
    { "mouse:wheel", "mouse:wheel.up", true },
    { "mouse:motion", "mouse:motion.x", true },
    { "char:z", "key:z", true },
    { "char:?", "key:shift+slash", true },
    { "char:?", "char:/", false },
    { "char:é", "char:ü", false },
    { "key:ctrl+s", "key:s", false },
    { "key:ctrl+s", "key:lctrl+s", true },
    { "key:ctrl+s", "key:alt+s", false },
    { "key:ctrl+s", "key:ctrl+shift+s", false },
    { "key:ctrl+s", "key:lctrl", false },
  } do
    local first, second, overlap = case[1], case[2], case[3]
    it(
      ("finds %s and %s %s"):format(first, second, overlap and "overlapping" or "apart"),
      function()
        assert.same(overlap and { "other" } or {}, conflicts({ other = first }, second))
        assert.same(overlap and { "other" } or {}, conflicts({ other = second }, first))
      end
    )
  end

  it("leaves out a tap and a hold, unless some press would be both", function()
    local player = support.new({
      actions = { reload = { "key:r", within = 0.25 }, swap = { "key:r", hold = 0.25 } },
    }).player
    assert.same(
      { {}, {} },
      { player:conflicts("reload", "key:r"), (player:conflicts("swap", "key:r")) }
    )
    player:set("swap", "hold", 0.2)
    assert.same({ "swap" }, player:conflicts("reload", "key:r"))
    player:set("swap", "hold", 0.3)
    player:set("swap", "taps", 2)
    assert.same({ "reload" }, player:conflicts("swap", "key:r"))
  end)

  it("follows the layout for a character", function()
    local game = support.new { actions = { undo = "char:z", walk = "key:up" } }
    game.fake:layout { w = "z", z = "w" }
    game.frame()
    assert.same({ "undo" }, game.player:conflicts("walk", "key:w"))
    assert.same({}, game.player:conflicts("walk", "key:z"))
  end)

  it("follows changed bindings", function()
    local player = support.new({ actions = { jump = "key:space", use = "key:e" } }).player
    player:rebind("use", "key:f")
    assert.same({}, player:conflicts("jump", "key:e"))
    assert.same({ "use" }, player:conflicts("jump", "key:f"))
  end)

  it("counts another context unless that hides the source whatever it binds", function()
    local contexts = {
      menu = { actions = { confirm = "key:e" } },
      car = { actions = { leave = "key:e" }, blocks = "bound" },
      chat = { actions = { send = "key:e" }, blocks = { "keyboard" } },
      map = { actions = { mark = "key:e" }, blocks = { "mouse" } },
      hud = { actions = { ping = "key:e" }, blocks = "none" },
    }
    assert.same({ "leave", "mark", "ping" }, conflicts({}, "key:e", contexts))
  end)

  for _, case in ipairs {
    { "key:h", "key:h", true },
    { "key:h", "key:ctrl+h", true },
    { "key:lshift", "key:shift+a", true },
    { "key:ctrl+h", "key:ctrl+shift+h", true },
    { "key:any", "key:h", true },
    { "key:ctrl+h", "key:h", false },
    { "key:h", "key:j", false },
  } do
    local upper, lower, hides = case[1], case[2], case[3]
    it(
      ("is %s that a bound context's %s hides %s"):format(tostring(hides), upper, lower),
      function()
        local game = support.new {
          actions = { map = lower },
          contexts = { car = { blocks = "bound", actions = { honk = upper } } },
        }
        assert.same(hides and { "honk" } or {}, (game.player:conflicts("map", lower)))
        assert.same(hides and { "map" } or {}, (game.player:conflicts("honk", upper)))
        game.player:push "car"
        for key in lower:gmatch "[:+](%l+)" do
          game.fake:press("key:" .. key)
        end
        game.frame()
        assert.equal(not hides, game.player:pressed "map")
      end
    )
  end

  it("counts an action with always in every context", function()
    local player = support.new({
      actions = { pause = { "key:p", always = true }, pick = "key:p" },
      contexts = { menu = { actions = { confirm = "key:return" } } },
    }).player
    assert.same({ "pause" }, player:conflicts("confirm", "key:p"))
    assert.same({ "confirm" }, player:conflicts("pause", "key:return"))
  end)
end)
