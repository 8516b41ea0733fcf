-- The manual's pages, as a list of { path =, text = }.
local dir = require "pl.dir"
local utils = require "pl.utils"

local paths = dir.getfiles("docs", "*.md")
table.sort(paths)
table.insert(paths, 1, "README.md")

local pages = {}
for number, path in ipairs(paths) do
  pages[number] = { path = path, text = assert(utils.readfile(path)) }
  pages[path] = pages[number].text
end
return pages
