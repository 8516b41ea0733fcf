local Scratch = require "spec.support.scratch"
local support = require "spec.support.game"

local fails = support.fails

local OLD = "# latch settings 1\njump = key:o\n"
local NEW = "# latch settings 1\njump = key:n\n"

local PLAYER = [[
  local player = require("latch").fake():controls { actions = { jump = "key:space" } }
]]
local SAVE_A_LONG_FILE = PLAYER
  .. [[
  player:load(("x"):rep(10000) .. " = key:x")
  print(player:save_file "keys.ini")
]]

describe("a settings file", function()
  local scratch, player, path

  before_each(function()
    scratch = Scratch.new()
    player = support.new({ actions = { jump = "key:space" } }).player
    player:load(NEW)
    path = scratch.write("keys.ini", OLD)
  end)

  after_each(function()
    scratch.remove()
  end)

  it("is replaced, keeping its permissions and leaving nothing beside it", function()
    scratch.shell "chmod 640 keys.ini"
    assert.is_true(player:save_file(path))
    assert.equal(NEW, scratch.read "keys.ini")
    assert.equal("keys.ini\n", scratch.shell "ls -A")
    assert.matches("^%-rw%-r%-%-%-%-%-", scratch.shell "ls -l keys.ini")
  end)

  it("is made and read under any name", function()
    path = scratch.path "Zoë's 100%s keys.ini"
    assert.is_true(player:save_file(path))
    player:reset()
    assert.same({}, player:load_file(path))
    assert.equal(NEW, player:save())
  end)

  it("counts as empty when it is missing", function()
    assert.same({}, player:load_file(scratch.path "none.ini"))
    assert.same({ "key:space" }, player:bindings "jump")
  end)

  it("gives a message for a missing folder", function()
    fails("gone/keys.ini: No such file", player:save_file(scratch.path "gone/keys.ini"))
    assert.equal("keys.ini\n", scratch.shell "ls -A")
  end)

  it("gives a message for a folder in its place", function()
    scratch.shell "mkdir folder"
    fails("Is a directory", player:load_file(scratch.path "folder"))
    fails("Is a directory", player:save_file(scratch.path "folder", { overwrite = true }))
    assert.equal(NEW, player:save())
  end)

  it("stays whole on a full disk", function()
    assert.equal(
      "nil\tkeys.ini: File too large\n",
      scratch.run(SAVE_A_LONG_FILE, Scratch.FULL_DISK)
    )
    assert.equal(OLD, scratch.read "keys.ini")
    assert.equal("keys.ini\n", scratch.shell "ls -A")
  end)

  it("stays whole when the game is killed in mid-write, and can be saved afterwards", function()
    scratch.run(SAVE_A_LONG_FILE, Scratch.KILLED_IN_MID_WRITE)
    assert.matches("^# latch settings 1\nx+$", scratch.shell "cat keys.ini.*.tmp")
    assert.equal(OLD, scratch.read "keys.ini")
    assert.is_true(player:save_file(path))
    assert.equal(NEW, scratch.read "keys.ini")
  end)

  it("leaves alone a temporary file that another thread or process is writing", function()
    local script = PLAYER .. 'assert(player:save_file "keys.ini")'
    scratch.run(script, "echo half | tee keys.ini.1.tmp keys.ini.$$.tmp; exec")
    assert.equal("half\nhalf\n", scratch.shell "cat keys.ini.*.tmp")
    assert.equal("# latch settings 1\n", scratch.read "keys.ini")
  end)

  it("is read whole at any size, with little garbage if it is small", function()
    for _, bytes in ipairs { 4095, 4096, 4097, 12288, 1024 * 1024 } do
      player:reset()
      assert.same({}, player:load_file(scratch.write("long.ini", ("#"):rep(bytes - #OLD) .. OLD)))
      assert.equal(OLD, player:save())
    end
    collectgarbage "stop"
    local before = collectgarbage "count"
    player:load_file(path)
    local kibibytes = collectgarbage "count" - before
    collectgarbage "restart"
    assert.is_true(kibibytes < 32, kibibytes)
  end)

  it("is written through a link, even to a file that is not there yet", function()
    for _, target in ipairs { "keys.ini", "later.ini" } do
      scratch.shell("ln -sf " .. target .. " link.ini")
      assert.is_true(player:save_file(scratch.path "link.ini"))
      assert.equal(target .. "\n", scratch.shell "readlink link.ini")
      assert.equal(NEW, scratch.read(target))
    end
  end)

  it("keeps a link into a missing folder", function()
    scratch.shell "ln -s gone/keys.ini link.ini"
    fails("No such file", player:save_file(scratch.path "link.ini"))
    assert.equal("gone/keys.ini\n", scratch.shell "readlink link.ini")
  end)

  for words, contents in pairs {
    ["format 2"] = "# latch settings 2\njump = key:x\n",
    ["UTF-16"] = "\255\254" .. OLD:gsub(".", "%0\0"),
    ["larger than 1 MiB"] = OLD .. (" "):rep(1024 * 1024),
  } do
    it("is neither loaded nor overwritten unasked if it is " .. words, function()
      scratch.write("keys.ini", contents)
      fails(words, player:load_file(path))
      fails(words, player:save_file(path))
      assert.is_true(contents == scratch.read "keys.ini")
      assert.is_true(player:save_file(path, { overwrite = true }))
      assert.equal(NEW, scratch.read "keys.ini")
    end)
  end

  it("has decimal points under a locale with a decimal comma", function()
    local characters = {}
    for code = 0, 127 do
      characters[#characters + 1] = ("<U%04X> \\x%02x\n"):format(code, code)
    end
    scratch.write("ascii", "CHARMAP\n" .. table.concat(characters) .. "END CHARMAP\n")
    scratch.write(
      "numbers",
      'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
    )
    scratch.shell "localedef -c -f ./ascii -i ./numbers ./comma"
    local script = PLAYER
      .. [[
      assert(os.setlocale("comma", "numeric"))
      assert(jit or tostring(0.5) == "0,5")
      print(#player:load "jump.hold = 0.15\njump.repeats = 0.5, 0.25\njump.gap = 0,5")
      io.write(tostring(player:get("jump", "hold") == 15 / 100), player:save())
      print(#player:load "calibration.045e028e/axis1 = -1, 0.25, 1", player:save())
    ]]
    assert.equal(
      "0\ntrue# latch settings 1\njump.gap = 0.5\njump.hold = 0.15\njump.repeats = 0.5, 0.25\n"
        .. "0\t# latch settings 1\ncalibration.045e028e/axis1 = -1, 0.25, 1\n\n",
      scratch.run(script, "LOCPATH=.")
    )
  end)
end)
