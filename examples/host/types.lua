---@meta host
-- Annotations for what the host gives scripts. Nothing loads this file.

---@class example.Host
local host = {}

---Starts SDL and opens a window, which lasts as long as the host.
---@param title string
---@return lightuserdata? window
---@return string? message
function host.open_window(title) end

---@param window lightuserdata the host's, or the handle that `input:window()` gives
---@return example.Screen
function host.screen(window) end

---Takes SDL's events off its queue.
---@return boolean running false if the user asked to quit
function host.pump() end

---@return string path of a folder for this user's settings, with a separator at its end
function host.user_folder() end

---640 by 360 units, letterboxed in the window. Colours are 0xRRGGBB; characters are 8 by 8.
---@class example.Screen
---@field clear fun(self, colour: integer)
---@field fill fun(self, colour: integer, x: number, y: number, width: number, height: number)
---@field outline fun(self, colour: integer, x: number, y: number, width: number, height: number)
---@field line fun(self, colour: integer, x: number, y: number, to_x: number, to_y: number)
---@field disc fun(self, colour: integer, x: number, y: number, radius: number)
---@field text fun(self, colour: integer, x: number, y: number, text: string)
---@field show fun(self)
---@field close fun(self) call it before its window is closed

return host
