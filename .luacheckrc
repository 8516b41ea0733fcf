-- Only what both Lua 5.4 and LuaJIT have.
std = "min"
max_line_length = 100

-- Files of annotations declare functions without defining them.
files["lua/latch/types"] = { unused = false }
files["examples/host/types.lua"] = { unused = false }

-- Only LÖVE runs these. They wrap calls of its own, and use some that luacheck does not know.
files["lua/latch/host/love"] = { std = "luajit+love", ignore = { "122", "142", "143" } }

-- Specs and examples may use either's own library.
files["spec"] = { std = "max+busted+love" }
files["examples"] = { std = "max+love" }
