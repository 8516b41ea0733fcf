-- Counts the jumps that spec/package/shipped/tap makes. The function that it gives runs a frame,
-- and gives the tally once the player has quit.
return function(input, player)
  local on_frames, on_steps, was_focused = 0, 0, false
  io.stdout:setvbuf "no"
  print "open"
  return function()
    input:poll()
    if input:focused() and not was_focused then
      was_focused = true
      print "more"
    end
    on_frames = on_frames + player:press_count "jump"
    if input.keyboard:released "space" then print(on_frames < 50 and "more" or "enough") end
    for _ in input:steps() do
      on_steps = on_steps + player:press_count "jump"
      if player:pressed "quit" then
        return ("%d taps on frames, %d on steps"):format(on_frames, on_steps)
      end
    end
  end
end
