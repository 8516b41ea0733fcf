-- Prints what is wrong with a checkout's structure, and fails if anything is: check.lua ROOT BUILD
local faults = require "spec.structure.rules"(arg[1], arg[2])
for _, fault in ipairs(faults) do
  print(fault)
end
os.exit(#faults == 0)
