-- A value as Lua source, with the keys of its tables in order.
local function written(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  if type(value) ~= "table" then return tostring(value) end
  local listed, named = {}, {}
  for key, each in pairs(value) do
    if type(key) ~= "number" then
      named[#named + 1] = key .. " = " .. written(each)
    else
      for place = #listed + 1, key do
        listed[place] = written(value[place])
      end
    end
  end
  table.sort(named)
  listed[#listed + 1] = named[1] and table.concat(named, ", ")
  return "{ " .. table.concat(listed, ", ") .. " }"
end

return written
