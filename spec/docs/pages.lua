-- The manual's pages, as a list of { path =, text = }. LATCH_MANUAL can name another checkout.
local dir = require "pl.dir"
local utils = require "pl.utils"

local root = os.getenv "LATCH_MANUAL" and os.getenv "LATCH_MANUAL" .. "/" or ""
local paths = dir.getfiles(root .. "docs", "*.md")
table.sort(paths)
table.insert(paths, 1, root .. "README.md")

local pages = {}
for number, path in ipairs(paths) do
  pages[number] = { path = path, text = assert(utils.readfile(path)) }
  pages[path] = pages[number].text
end
return pages
