---@param settings table
function love.conf(settings)
  settings.identity = "latch-flight"
  settings.window.title = "latch: love"
  settings.window.width, settings.window.height = 640, 360
  settings.modules.audio, settings.modules.sound = false, false
end
