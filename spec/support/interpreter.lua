-- The command that starts the Lua that is running.
return jit and "luajit" or "lua" .. _VERSION:match "[%d.]+"
