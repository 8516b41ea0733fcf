-- The `require` of latch's own files in a bundle, where the folder may have any name.

local FOLDER = (...):sub(1, -#"require" - 1)

---@param name string
---@return any
return function(name)
  local own = name:match "^latch%.(.+)"
  return require(own and FOLDER .. own or name)
end
