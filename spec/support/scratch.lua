-- A temporary folder, and scripts that run in a process of their own.
local dir = require "pl.dir"
local utils = require "pl.utils"

local INTERPRETER = require "spec.support.interpreter"

local function new()
  local folder = os.tmpname()
  assert(os.remove(folder))
  assert(dir.makepath(folder))
  local scratch = {}

  function scratch.path(name)
    return folder .. "/" .. name
  end

  function scratch.read(name)
    return assert(utils.readfile(scratch.path(name), true))
  end

  --- Gives the file's path.
  function scratch.write(name, contents)
    os.remove(scratch.path(name)) -- some file systems flush a file that is truncated and rewritten
    assert(utils.writefile(scratch.path(name), contents, true))
    return scratch.path(name)
  end

  --- Runs a shell command in the folder, and gives all that it printed.
  function scratch.shell(command)
    local pipe =
      assert(io.popen(("exec 2>&1; cd %s && %s"):format(utils.quote_arg(folder), command)))
    local output = pipe:read "*a"
    pipe:close()
    return output
  end

  --- Runs a Lua script in the folder, after the shell commands of `setup`, and gives its output.
  function scratch.run(script, setup)
    return scratch.shell(("%s %s -e %s"):format(setup or "", INTERPRETER, utils.quote_arg(script)))
  end

  function scratch.remove()
    scratch.shell("rm -r " .. utils.quote_arg(folder))
  end

  return scratch
end

return {
  new = new,
  -- Setups under which no file grows beyond 512 bytes: the write fails, or kills the process.
  FULL_DISK = "trap '' XFSZ; ulimit -f 1;",
  KILLED_IN_MID_WRITE = "ulimit -c 0; ulimit -f 1;",
}
