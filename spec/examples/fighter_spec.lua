local stage = require "spec.examples.stage"

describe("the training room", function()
  local game, fake

  --- "+s" presses a key, "-s" releases it, "s" taps it, and a number plays that many steps.
  local function perform(script)
    for sign, name in script:gmatch "([+-]?)(%w+)" do
      if tonumber(name) then
        fake:run(name / 60)
      else
        fake[({ ["+"] = "press", ["-"] = "release" })[sign] or "tap"](fake, "key:" .. name)
      end
    end
    fake:run(10 / 60)
    local moves = {}
    for _, row in ipairs(game.history) do
      if row.move then table.insert(moves, 1, row.move) end
    end
    return moves
  end

  before_each(function()
    game, fake = stage.new "fighter"
  end)

  for _, case in ipairs {
    { "Fireball", "+s 2 +d 2 -s 2 j" },
    { "Uppercut", "+d 2 -d +s 2 +d 2 j" },
    { "Super", "+s 2 +d 2 -s 2 -d +s 2 +d 2 -s 2 j" },
    { "Spin kick", "+s 2 +a 2 -s 2 k" },
    { "Charge shot", "+a 50 -a +d 2 j" },
    { "Throw", "j 2 k" },
    { "Dash", "+d 2 -d 2 +d" },
    { "Punch", "+s 2 +d 30 -s 2 j" },
  } do
    it(("matches %s, and nothing else, in %s"):format(case[1], case[2]), function()
      assert.same({ case[1] }, perform(case[2]))
    end)
  end

  it("dashes on taps that are each shorter than a step", function()
    assert.same({ "Dash" }, perform "d 4 d")
  end)

  it("mirrors the moves after swapping sides", function()
    assert.same({ "Fireball" }, perform "tab 1 +s 2 +a 2 -s 2 j")
  end)

  it("lists each input with its steps, the newest first", function()
    perform "+s 3 +d 2 -s j"
    stage.shows(game, "   10", "6P", "Fireball", "    2", "3", "", "    3", "2", "")
  end)
end)
