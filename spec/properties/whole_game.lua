-- A game that has everything at once: contexts, a pointer, nested menus, a hotbar and a text field.
-- Whatever is on top answers Enter. It counts what each clock has, and checks each action's edges.
local DECLARATION = {
  actions = {
    screenshot = { "key:f12", always = true },
    jump = { "key:return", "pad:south" },
    pause = { "key:escape" },
    move = { "pad:nav", left = "key:left", right = "key:right", up = "key:up", down = "key:down" },
    aim = { "mouse:position", "touch:position", "pad:rightstick", rate = 600 },
    pick = { "mouse:left", "touch:any", "pad:west", at = "aim", click = true },
    carry = { "mouse:left", "touch:any", "pad:west", at = "aim", drag = true },
    sprint = { "key:lshift", "pad:lefttrigger", carry = true, unless = "carry" },
    save = { "key:ctrl+s", "key:shift+mouse:left" },
  },
  contexts = {
    car = { blocks = "bound", group = "vehicle", actions = { honk = { "key:return" } } },
    boat = { group = "vehicle", keeps = { "pause", "aim" }, actions = { row = { "key:return" } } },
    chat = { text = true, actions = { send = { "key:return" }, shout = { "key:s", hold = 0.05 } } },
  },
}
local ON_ENTER = { jump = true, honk = true, row = true, send = true }

local Game = {}
Game.__index = Game

local function row_of_items(y)
  local items = {}
  for place = 1, 4 do
    items[place] = { x = place * 100, y = y, width = 80, height = 80, adjusts = place == 3 }
  end
  return items
end

function Game:note(line)
  self.lines[#self.lines + 1] = ("%.4f %s"):format(self.input:time(), line)
end

--- Only a release or a cancel may end a press.
function Game:read(clock)
  local player, counts, held = self.player, self.counts[clock], self.held[clock]
  for event in player:events() do
    self:note(("%s %s %s"):format(clock, event.action, event.kind))
    local is_press = event.kind == "press"
    assert(not (is_press and held[event.action]), event.action .. " was pressed while down")
    held[event.action] = is_press or nil
    if is_press and event.action == "screenshot" then counts.f12 = counts.f12 + 1 end
    if is_press and ON_ENTER[event.action] and event.device == "keyboard" then
      counts.enter = counts.enter + 1
    end
  end
  for name in pairs(held) do
    assert(player:down(name), name .. " went up with no event, in a " .. clock)
  end
end

function Game:answer(name, event)
  local menus = self.menus
  self:note(name .. " " .. event.kind)
  if event.kind == "enter" or name == "field" and event.kind == "choose" then
    self.menu_enters = self.menu_enters + 1
    if name == "pause" then menus.options:open() end
    if name == "options" then menus.field:open() end
    if name == "field" then menus.field:close() end
  elseif event.kind == "back" and name ~= "hotbar" then
    menus[name]:close()
  end
end

--- `in_step` is called in each step.
function Game:frame(in_step)
  self.input:poll()
  self:read "frame"
  if self.player:pressed "pause" then self.menus.pause:open() end
  for _, name in ipairs { "hotbar", "pause", "options", "field" } do
    for event in self.menus[name]:update() do
      self:answer(name, event)
    end
  end
  for _ in self.input:steps() do
    self:read "step"
    in_step()
  end
end

local function new(input)
  local player = input:controls(DECLARATION)
  local options = { bindings = { choose = { "key:space" } }, extra = { enter = { "key:return" } } }
  local menus = {
    hotbar = player:menu(row_of_items(400), { blocks = "bound", bindings = { choose = {} } }),
    pause = player:menu(row_of_items(100), options),
    options = player:menu(row_of_items(150), options),
    field = player:field { max = 8 },
  }
  return setmetatable({
    input = input,
    player = player,
    menus = menus,
    lines = {},
    captures = {},
    held = { frame = {}, step = {} },
    counts = { frame = { enter = 0, f12 = 0 }, step = { enter = 0, f12 = 0 } },
    menu_enters = 0,
  }, Game)
end

return { new = new, DECLARATION = DECLARATION }
