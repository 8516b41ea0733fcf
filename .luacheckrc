-- Only what both Lua 5.4 and LuaJIT have.
std = "min"
max_line_length = 100

-- Specs and examples may use either's own library.
files["spec"] = { std = "max+busted+love" }
files["examples"] = { std = "max+love" }
