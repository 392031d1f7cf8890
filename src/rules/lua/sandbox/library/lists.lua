-- The metatable of the copies of stored lists. It notes whether a change to one is followed by any use.

---@type SandboxHost, Sandbox
local host, sandbox = ...

local ITEMS, IS_UNUSED, rawget, rawset = host.items_key, host.is_unused_key, rawget, rawset

---@param list table
---@return any[]
local function use(list)
  if rawget(list, IS_UNUSED) then
    list[IS_UNUSED] = false
  end
  return list[ITEMS]
end

sandbox.list_metatable = sandbox.view({
  __index = function(list, key)
    return use(list)[key]
  end,
  __len = function(list)
    return #use(list)
  end,
  __newindex = function(list, key, value)
    if rawget(list, IS_UNUSED) == nil then
      host.list_changed(list)
    end
    rawset(list, IS_UNUSED, true)
    list[ITEMS][key] = value
  end,
  __metatable = false,
}, use)
