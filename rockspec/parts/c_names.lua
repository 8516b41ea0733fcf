-- Gives the names that are private to a C file a prefix, so that many files can become one.
local c_names = {}

---@class (private) bundle.Token
---@field text string
---@field is_code boolean false for space, comments and the lines of #include
---@field is_directive boolean

local SPACE = { "^%s+", "^\\\n", "^/%*.-%*/", "^//[^\n]*", "^#%s*include[^\n]*" }
local CODE = { "^[%a_][%w_]*", "^%d[%w.]*", "^%->", "^." }

---@param source string
---@param start integer
---@param patterns string[]
---@return string?
local function first_match(source, start, patterns)
  for _, pattern in ipairs(patterns) do
    local text = source:match(pattern, start)
    if text then return text end
  end
end

---@param source string
---@param start integer
---@return string? literal the string or character that starts there
local function literal_at(source, start)
  local quote, stop = source:match("^[\"']", start), start + 1
  if not quote then return nil end
  while stop < #source and source:sub(stop, stop) ~= quote do
    stop = stop + (source:sub(stop, stop) == "\\" and 2 or 1)
  end
  return source:sub(start, stop)
end

---@param source string
---@return bundle.Token[]
local function tokens_of(source)
  local tokens, start, is_directive = {}, 1, false
  while start <= #source do
    local space = source:match("^[ \t]+", start) or first_match(source, start, SPACE)
    local text = space or literal_at(source, start) or assert(first_match(source, start, CODE))
    is_directive = text == "#" or is_directive and not text:find "^\n"
    tokens[#tokens + 1] = { text = text, is_code = not space, is_directive = is_directive }
    start = start + #text
  end
  return tokens
end

---@param tokens bundle.Token[]
---@param with_directives boolean
---@return bundle.Token[]
local function code_of(tokens, with_directives)
  local code = {}
  for _, token in ipairs(tokens) do
    if token.is_code and (with_directives or not token.is_directive) then
      code[#code + 1] = token
    end
  end
  return code
end

---@param code bundle.Token[]
---@param place integer
---@return string
local function text_at(code, place)
  return code[place] and code[place].text or ""
end

---Calls `visit` with each token's place and the brackets that are open before it. A brace stands as
---"s" if it holds members, "e" if it holds enumerators, and else as itself.
---@param code bundle.Token[]
---@param visit fun(place: integer, open: string)
local function walk(code, visit)
  local kinds, open = { struct = "s", union = "s", enum = "e" }, ""
  for place, token in ipairs(code) do
    visit(place, open)
    if token.text == "{" then
      local has_tag = text_at(code, place - 1):find "^[%a_]"
      local kind = kinds[text_at(code, place - 1)] or has_tag and kinds[text_at(code, place - 2)]
      open = open .. (kind or "{")
    elseif token.text:find "^[[(]$" then
      open = open .. token.text
    elseif token.text:find "^[])}]$" then
      open = open:sub(1, -2)
    end
  end
end

---Whether a name is the one that a declaration declares, at the level `scope` of brackets.
---@param code bundle.Token[]
---@param place integer
---@param open string
---@param scope string a pattern
---@return boolean
local function is_declared(code, place, open, scope)
  local before, after = text_at(code, place - 1), text_at(code, place + 1)
  if open:find(scope .. "%($") then
    return before == "*" and after == ")" and text_at(code, place + 2) == "("
  end
  if not open:find(scope .. "$") or before == "=" then return false end
  if after ~= "(" then return after:find "^[[=,;]$" ~= nil end
  -- What comes before the brackets of a function pointer is a type, and an attribute is no name.
  local is_pointer = text_at(code, place + 2) == "*"
    or text_at(code, place + 3) == "*"
      and text_at(code, place + 5) == ")"
      and text_at(code, place + 6) == "("
  return not is_pointer and text_at(code, place):find "^%l" ~= nil
end

---The statics, typedefs and enumerators of the file's scope.
---@param code bundle.Token[]
---@return table<string, true>
local function private_names(code)
  local names, is_private = {}, false
  walk(code, function(place, open)
    local text, before = code[place].text, text_at(code, place - 1)
    if open == "" and (text == "static" or text == "typedef") then is_private = true end
    if open == "" and text == ";" or open == "{" and text == "}" then is_private = false end
    if not text:find "^[%a_]" then return end
    local is_enumerator = open == "e" and before:find "^[{,]$" and text_at(code, place + 1) ~= "("
    if is_enumerator or is_private and is_declared(code, place, open, "^") then
      names[text] = true
    end
  end)
  return names
end

---Members of structs keep their names, since they may be declared in a header. So does a name that
---starts with LATCH_, since a macro may paste it together.
---@param source string
---@param prefix string
---@return string
function c_names.prefix_private(source, prefix)
  local tokens = tokens_of(source)
  local names, code = private_names(code_of(tokens, false)), code_of(tokens, true)
  walk(code, function(place, open)
    local token, before = code[place], text_at(code, place - 1)
    local is_member = before == "." or before == "->" or is_declared(code, place, open, "s")
    local is_kept = is_member or token.text:find "^LATCH_"
    if names[token.text] and not is_kept then token.text = prefix .. token.text end
  end)
  local texts = {}
  for place, token in ipairs(tokens) do
    texts[place] = token.text
  end
  return table.concat(texts)
end

return c_names
