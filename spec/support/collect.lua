--- Frees all that the script can no longer reach, and gives the KiB that remain.
return function()
  -- LuaJIT's compiled code keeps closures that it has met, and so whatever they refer to.
  if jit then jit.flush() end
  -- An object with a finalizer outlasts one cycle, and what it holds may have one too.
  for _ = 1, 4 do
    collectgarbage()
  end
  return collectgarbage "count"
end
