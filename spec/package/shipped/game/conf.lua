function love.conf(settings)
  settings.identity = "shipped"
  settings.window.title = "latch taps"
  settings.modules.audio, settings.modules.sound = false, false
  if os.getenv "SPEC_SCRIPT" then
    settings.modules.window, settings.modules.graphics = false, false
  end
end

function love.errorhandler(message)
  print(message)
end
