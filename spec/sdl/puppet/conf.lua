function love.conf(settings)
  settings.window = { title = "Puppet", width = 640, height = 360, resizable = true, vsync = 0 }
  settings.modules.audio, settings.modules.sound = false, false
end
