-- Runs some of a page's Lua blocks on a fake, so that a spec can play what the page teaches.
local latch = require "latch"
local options_screen = require "examples.love.options_screen"
local pages = require "spec.docs.pages"

local CONTINUES = { ["docs/screens.md"] = "docs/tutorial-love.md" }

--- The Lua under the headings that `is_wanted` accepts. The rest of the page is blanked, so that
--- errors have its line numbers. Before the first heading of the second rank, the heading is "".
local function own_code_of(path, is_wanted)
  local heading, is_code = "", false
  return (
    pages[path]:gsub("([^\n]*)\n", function(line)
      local is_fence = line:find "^```" ~= nil
      if is_fence then is_code = line == "```lua" end
      heading = line:match "^## (.*)" or heading
      return (is_code and not is_fence and is_wanted(heading) and line or "") .. "\n"
    end)
  )
end

--- The same, after the code of the page that this one continues, whose lines then count too.
local function code_of(path, is_wanted)
  local earlier = CONTINUES[path] and own_code_of(CONTINUES[path], is_wanted) or ""
  return earlier .. own_code_of(path, is_wanted)
end

--- Runs that code with these further globals, and gives the values of `results`, which is Lua that
--- may name its locals. `on_open(input, fake)` is called when the code opens its input.
local function run(path, is_wanted, results, globals, on_open)
  local function open(options)
    local input, fake = latch.fake(options)
    on_open(input, fake)
    return input
  end
  function globals.require(name)
    if name == "lib.latch.options_screen" then return options_screen end
    return { open = open, attach = open }
  end
  local code = code_of(path, is_wanted) .. "return " .. results
  return assert(load(code, "@" .. path, "t", setmetatable(globals, { __index = _G })))()
end

local function everywhere()
  return true
end

return { code_of = code_of, everywhere = everywhere, run = run }
