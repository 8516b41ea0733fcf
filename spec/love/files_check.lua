local latch = require "latch"
local support = require "spec.support.game"

local files, fails = love.filesystem, support.fails

local SETTINGS = "# latch settings 1\njump = key:j\n"

describe("with files = love.filesystem, on a first run", function()
  local input, fake, player
  local runs = 0

  before_each(function()
    runs = runs + 1
    files.setIdentity("first run " .. runs)
    input, fake = latch.fake { files = files }
    player = input:controls { actions = { jump = "key:space" } }
  end)

  it("settings that are missing count as empty, and are saved where LÖVE reads them", function()
    assert.same({}, player:load_file "keys.ini")
    player:load(SETTINGS)
    assert.is_true(player:save_file "keys.ini")
    assert.equal(SETTINGS, (files.read "keys.ini"))
    assert.is_nil(io.open "keys.ini")
    player:reset()
    assert.same({}, player:load_file "keys.ini")
    assert.same({ "key:j" }, player:bindings "jump")
  end)

  it("a path's folders are made", function()
    player:load(SETTINGS)
    assert.is_true(player:save_file "profiles/Zoë/keys.ini")
    assert.equal(SETTINGS, (files.read "profiles/Zoë/keys.ini"))
  end)

  it("a recording is written, and played", function()
    assert.is_true(input:record("replays/last.rec", "a note"))
    fake:tap "key:space"
    input:poll()
    assert.is_true(input:stop_recording())
    local replay, note = latch.replay("replays/last.rec", { files = files })
    assert.equal("a note", note)
    replay:poll()
    assert.is_true(replay.keyboard:pressed "space")
    assert.is_true(replay:controls({}):save_file "from a replay.ini")
    assert.is_table(files.getInfo "from a replay.ini")
  end)

  it("what is no file of that kind gets a message, and stays", function()
    files.createDirectory "folder"
    files.write("picture.png", "\137PNG\r\n\26\n\0\0")
    fails("folder: Is a directory", player:load_file "folder")
    fails("folder: Is a directory", player:save_file "folder")
    fails("picture.png: ", player:save_file "picture.png")
    fails("picture.png: not a latch recording", latch.replay("picture.png", { files = files }))
    fails("absent.rec: No such file", latch.replay("absent.rec", { files = files }))
    assert.equal("\137PNG\r\n\26\n\0\0", (files.read "picture.png"))
  end)

  it("a path that LÖVE could not read back is refused", function()
    for _, path in ipairs { "../keys.ini", "./keys.ini", "a\\keys.ini", "C:/keys.ini" } do
      fails("a path of love.filesystem has no", player:load_file(path))
      fails("a path of love.filesystem has no", player:save_file(path, { overwrite = true }))
      fails("a path of love.filesystem has no", input:record(path))
    end
  end)

  it("a mistake is raised at the game's line", function()
    support.raises("files must be love.filesystem, got a table", function()
      latch.fake { files = love }
    end)
    support.raises("path must be a string", function()
      input:record(5)
    end)
  end)
end)
