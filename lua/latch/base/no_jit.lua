-- Keeps LuaJIT's compiler out of the file that calls this. Each file of latch does.
--
-- LuaJIT from September 2021 to April 2022, which Debian 12 has, can compile a `pairs` loop on x64
-- into code that crashes, and its version string does not tell it from others. The work of a frame
-- is done in C, so little is lost, and the game's own code is compiled as before.
local jit = rawget(_G, "jit")

local function no_jit()
  -- A tail call, so that "the current function and those inside it" are the caller's.
  if jit then return jit.off(true, true) end
end

no_jit()

return no_jit
