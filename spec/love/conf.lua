function love.conf(settings)
  settings.window.title = "latch spec"
  settings.window.width, settings.window.height = 640, 360
  settings.modules.audio, settings.modules.sound = false, false
end
