function love.conf(settings)
  settings.window.title = "latch spec"
  settings.window.width, settings.window.height = 640, 360
  settings.modules.audio, settings.modules.sound = false, false
end

-- Busted ends a run that failed with an error that has no message.
function love.errorhandler(message)
  if message then print(debug.traceback(message)) end
  os.exit(1)
end
