-- Draws the options screen.
local prompts = require "prompts"

local graphics = love.graphics

local TOP, ROW_HEIGHT, LEFT, COLUMN_WIDTH, SLIDER_WIDTH = 36, 22, 190, 146, 200
local INK, DIM, GOLD = { 0.92, 0.93, 0.96 }, { 0.55, 0.58, 0.66 }, { 0.96, 0.8, 0.36 }

local function write(colour, text, x, y)
  graphics.setColor(colour)
  graphics.print(text, x, y + 2)
end

local function draw_cells(options, row, y, is_chosen)
  for place, column in ipairs(options.COLUMNS) do
    local x, source = LEFT + (place - 1) * COLUMN_WIDTH, options:cell(row, column)
    local has_cursor = is_chosen and place == options.column
    if has_cursor and options.capture then
      write(GOLD, "...", x + 4, y)
    elseif source then
      prompts.draw(options.player:glyphs(source), x, y)
    else
      write(DIM, "-", x + 4, y)
    end
    graphics.setColor(GOLD)
    if has_cursor then graphics.rectangle("line", x - 4.5, y - 1.5, COLUMN_WIDTH - 4, 21, 4) end
  end
end

local function draw_slider(row, value, y, ink)
  local share = math.max(0, math.min((value - row.least) / (row.most - row.least), 1))
  graphics.setColor(DIM)
  graphics.rectangle("fill", LEFT, y + 8, SLIDER_WIDTH, 2)
  graphics.setColor(ink)
  graphics.circle("fill", LEFT + share * SLIDER_WIDTH, y + 9, 5)
  write(ink, ("%.0f%%"):format(value * 100), LEFT + SLIDER_WIDTH + 16, y)
end

local function draw_footer(options, words)
  local player, message, y = options.player, options.message, 308
  if options.capture then
    local asked = words[options.COLUMNS[options.column].family]
    write(GOLD, asked:format(math.ceil(options.capture:remaining())), 12, y)
    -- What opens the options also cancels a capture.
    return prompts.draw_help(player, { options = words.cancel }, { "options" })
  end
  if message then write(GOLD, words[message[1]]:format(words[message[2]] or message[2]), 12, y) end
  local has_cells = options.ROWS[options.row].has_cells
  prompts.draw_help(
    player,
    words,
    has_cells and { "confirm", "clear", "default", "back" } or { "cursor", "back" }
  )
end

return function(options, words)
  write(INK, words.options, 12, 10)
  for place, column in ipairs(options.COLUMNS) do
    write(DIM, words[column.name], LEFT + (place - 1) * COLUMN_WIDTH, 10)
  end
  for place, row in ipairs(options.ROWS) do
    local y, is_chosen = TOP + (place - 1) * ROW_HEIGHT, place == options.row
    local ink = is_chosen and GOLD or INK
    write(ink, words[row.name], 12, y)
    if row.has_cells then
      draw_cells(options, row, y, is_chosen)
    elseif row.step then
      draw_slider(row, options:get(row), y, ink)
    elseif row.choices then
      write(ink, ("< %s >"):format(words[options:get(row)]), LEFT, y)
    end
  end
  draw_footer(options, words)
end
