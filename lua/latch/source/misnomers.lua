-- Names that people expect from other libraries or from what is printed on a device, and that no
-- spelling distance would lead from. A script that uses one is told what to write, and a settings
-- file may use all but the numbers.

---By prefix, the source that each name was probably meant for.
---@type table<string, table<string, string>>
local misnomers = {
  key = {
    enter = "return",
    esc = "escape",
    del = "delete",
    spacebar = "space",
    control = "ctrl",
    option = "alt",
    cmd = "gui",
    command = "gui",
    meta = "gui",
    super = "gui",
    win = "gui",
  },
  mouse = {
    ["1"] = "left",
    ["2"] = "right",
    ["3"] = "middle",
    ["4"] = "x1",
    ["5"] = "x2",
    lmb = "left",
    rmb = "right",
    mmb = "middle",
  },
  pad = {
    cross = "south",
    circle = "east",
    square = "west",
    triangle = "north",
    select = "back",
    home = "guide",
    lb = "leftshoulder",
    l1 = "leftshoulder",
    rb = "rightshoulder",
    r1 = "rightshoulder",
    lt = "lefttrigger",
    l2 = "lefttrigger",
    triggerleft = "lefttrigger",
    rt = "righttrigger",
    r2 = "righttrigger",
    triggerright = "righttrigger",
    l3 = "leftclick",
    r3 = "rightclick",
    leftx = "leftstick.x",
    lefty = "leftstick.y",
    rightx = "rightstick.x",
    righty = "rightstick.y",
    dpleft = "dpad.left",
    dpright = "dpad.right",
    dpup = "dpad.up",
    dpdown = "dpad.down",
  },
}

return misnomers
