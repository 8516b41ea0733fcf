-- A menu's capture: how it starts, what the menu does meanwhile, and the event at its end.
local check = require "latch.base.check"
local overlay = require "latch.menu.overlay"
local tables = require "latch.base.tables"

---@class latch.MenuCaptureOptions: latch.CaptureOptions
---@field allow? fun(source: string): any whether to take it, or else to go on waiting

---@class (private) latch.Asking
---@field item any that had the focus at the start
---@field options latch.CaptureOptions
---@field allow (fun(source: string): any)?
---@field has_ended_at_once boolean? by a press that the menu had yet to hear

local capturing = {}

---@param self latch.MenuState
---@param asking latch.Asking
local function listen(self, asking)
  local capture = self.player:capture(asking.options)
  self.capture, self.asking, self.is_idle = capture, asking, false
  asking.has_ended_at_once = capture:result() ~= "waiting"
end

---@param self latch.MenuState
---@param given latch.MenuCaptureOptions?
function capturing.start(self, given)
  local options =
    tables.copy(check.type(given == nil and {} or given, "capture", "table") --[[@as table]])
  local allow = options.allow ~= nil and check.type(options.allow, "allow", "function") or nil
  options.allow = nil
  listen(self, { item = self.item or nil, options = options, allow = allow })
end

---The end of the capture, once the menu has come to it. A press that ends it in a poll is that
---poll's last, so the menu's edges come before. Any other end comes before them.
---@param self latch.MenuState
---@param has_heard_all boolean
---@return latch.Edge?
function capturing.ending(self, has_heard_all)
  local capture = self.capture --[[@as latch.Capture]]
  local asking = self.asking
  local state, source = capture:result()
  local cancelled_by = capture:cancelled_by()
  local is_last = (source or cancelled_by) and not asking.has_ended_at_once
  if state == "waiting" or is_last and not has_heard_all then return nil end
  if source and asking.allow and not asking.allow(source) then
    if self.capture == capture then listen(self, asking) end -- `allow` may have closed the menu
    return self.capture and capturing.ending(self, false)
  end
  self.capture = nil
  return { kind = "capture", item = asking.item, source = source, cancelled_by = cancelled_by }
end

---Cancels the capture, and tells of that before whatever else there is to tell.
---@param self latch.MenuState
---@param cancelled_by "back"?
function capturing.interrupt(self, cancelled_by)
  self.capture:cancel()
  self.capture = nil
  overlay.tell(self, { kind = "capture", item = self.asking.item, cancelled_by = cancelled_by })
  table.insert(self.events, 1, table.remove(self.events))
end

return capturing
