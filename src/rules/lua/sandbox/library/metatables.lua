-- `setmetatable`, which refuses finalisers and numbers its tables for `pairs`.

---@type SandboxHost, Sandbox
local host, sandbox = ...

local type, rawget, setmetatable = type, rawget, setmetatable
local serials, count = sandbox.serials, 0

function sandbox.globals.setmetatable(subject, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    host.fail("`__gc` is not available to mods", "play must not depend on the garbage collector")
  end
  setmetatable(subject, metatable)
  if metatable and not serials[subject] then
    count = count + 1
    serials[subject] = count
  end
  return subject
end
