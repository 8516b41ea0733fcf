-- Small games for the monkey.
local games = {}

--- Options for a game of one Controls, with `input`, whose frames run `frame(player, game)`.
function games.of(declaration, frame, options)
  local game = options or {}
  function game.new(input, note)
    return { input = input, player = input:controls(declaration), note = note }
  end
  function game.update(playing)
    frame(playing.player, playing)
  end
  return game
end

--- The same, with `prepare(input)` called before the Controls is made.
function games.prepared(prepare, declaration, frame, options)
  local game = games.of(declaration, frame, options)
  local new = game.new
  function game.new(input, note)
    prepare(input)
    return new(input, note)
  end
  return game
end

--- Options for a game that raises "fired" at a press of its one action.
function games.on_press(binding, options)
  return games.of({ actions = { fire = binding } }, function(player)
    if player:pressed "fire" then error "fired" end
  end, options)
end

--- Options for a game that writes every event of its input to `log`, and never fails.
function games.logging(log, declaration, options)
  return games.of(declaration, function(_, game)
    for event in game.input:events() do
      local words = { ("%.9f"):format(event.time), event.device, event.kind, event.source }
      for _, field in ipairs { "x", "y", "dx", "dy", "raw_x", "raw_y" } do
        words[#words + 1] = event[field] and ("%.17g"):format(event[field])
      end
      log[#log + 1] = table.concat(words, " ")
    end
  end, options)
end

games.JUMP = { actions = { jump = { "key:space", "pad:south" } } }

return games
