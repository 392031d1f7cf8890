-- Remembers all that the mods' functions can reach, and returns a function that puts back what has changed.
-- It also returns the handles among all that. It sees the real `debug`, reads and writes raw, and so never
-- runs a mod's code.

---@class Variable
---@field name string
---@field users function[] The functions that can see it.

---@class Route How a value was first reached.
---@field variable? Variable
---@field from? Route The table that holds it under `key`.
---@field key? any
---@field environment? Variable Set on the way to a mod's globals, each of which is a variable.

---@type table, table<thread, integer>, string, function[]
local globals, wakings, mod_prefix, callbacks = ...

local getupvalue, getmetatable = debug.getupvalue, debug.getmetatable
local HOLDS_STATE = { table = true, ["function"] = true, thread = true }

local seen = { [globals.turn] = true }
local tables, upvalues, threads, variables = {}, {}, {}, {}

local function skip(value)
  if not HOLDS_STATE[type(value)] or seen[value] then
    return
  end
  seen[value] = true
  if type(value) == "table" then
    for _, item in next, value do
      skip(item)
    end
    skip(getmetatable(value))
  elseif type(value) == "function" then
    for index = 1, debug.getinfo(value, "u").nups do
      skip((select(2, getupvalue(value, index))))
    end
  end
end

local queue, routes, handles = {}, {}, {}

local function reach(value, route)
  if type(value) == "userdata" then
    handles[#handles + 1] = value
  elseif HOLDS_STATE[type(value)] and not seen[value] then
    seen[value], queue[#queue + 1], routes[#queue + 1] = true, value, route
  end
end

---@param route Route
---@return Route
local function under(route, key)
  if route.environment then
    return { variable = { name = type(key) == "string" and key or "_ENV", users = route.environment.users } }
  end
  return { variable = route.variable, from = route, key = key }
end

local function visit_table(subject, route)
  local copy, metatable = {}, getmetatable(subject)
  for key, item in next, subject do
    copy[key] = item
    reach(key, route)
    if HOLDS_STATE[type(item)] then
      reach(item, key == "__index" and route or under(route, key))
    else
      reach(item)
    end
  end
  reach(metatable, route)
  tables[#tables + 1] = { subject = subject, copy = copy, metatable = metatable, route = route }
end

local function visit_function(subject, route)
  local info = debug.getinfo(subject, "Su")
  for index = 1, info.nups do
    local id, name, value = debug.upvalueid(subject, index), getupvalue(subject, index)
    if not variables[id] then
      variables[id] = { name = name, users = {} }
      -- What an iterator or another function of the library keeps goes by the name that the mod gave it.
      local own = route
      if info.short_src:sub(1, #mod_prefix) == mod_prefix then
        own = { variable = variables[id], environment = name == "_ENV" and variables[id] or nil }
      end
      upvalues[#upvalues + 1] = { subject = subject, index = index, value = value, route = own }
      reach(value, own)
    end
    table.insert(variables[id].users, subject)
  end
end

skip(globals)
for _, callback in ipairs(callbacks) do
  reach(callback, { variable = { name = "function", users = { callback } } })
end
for at, value in ipairs(queue) do
  if type(value) == "table" then
    visit_table(value, routes[at])
  elseif type(value) == "function" then
    visit_function(value, routes[at])
  else
    threads[#threads + 1] = { subject = value, wakings = wakings[value], route = routes[at] }
  end
end

local function differs(a, b)
  return not rawequal(a, b) and not (a ~= a and b ~= b)
end

-- How many keys are named, so that a long chain of tables makes a short message.
local MAX_KEYS = 4

---@param route Route
---@return string
local function spell(route)
  local keys = {}
  while route.from do
    keys[#keys + 1], route = route.key, route.from
  end
  local path = route.variable.name
  for at = #keys, math.max(#keys - MAX_KEYS + 1, 1), -1 do
    local key = keys[at]
    if type(key) == "string" then
      path = path .. "." .. string.sub(key, 1, 40)
    else
      path = path .. "[" .. (type(key) == "number" and key or "...") .. "]"
    end
  end
  return path
end

-- Of several findings it gives the first by the alphabet, so always the same one.
---@return { what: string, name: string, users: function[] }?
local function compare()
  local finding
  local function found(form, route)
    local what = string.format(form, spell(route))
    if not finding or what < finding.what then
      finding = { what = what, name = route.variable.name, users = route.variable.users }
    end
  end
  for _, kept in ipairs(upvalues) do
    if differs(select(2, getupvalue(kept.subject, kept.index)), kept.value) then
      found("`%s`", kept.route)
      debug.setupvalue(kept.subject, kept.index, kept.value)
    end
  end
  for _, kept in ipairs(tables) do
    local subject, copy = kept.subject, kept.copy
    for key, item in next, subject do
      if differs(item, copy[key]) then
        found("`%s`", under(kept.route, key))
        rawset(subject, key, copy[key])
      end
    end
    for key, item in next, copy do
      if rawget(subject, key) == nil then
        found("`%s`", under(kept.route, key))
        rawset(subject, key, item)
      end
    end
    if not rawequal(getmetatable(subject), kept.metatable) then
      found("the metatable of `%s`", kept.route)
      debug.setmetatable(subject, kept.metatable)
    end
  end
  for _, kept in ipairs(threads) do
    if wakings[kept.subject] ~= kept.wakings then
      found("the coroutine `%s`", kept.route)
      kept.wakings = wakings[kept.subject]
    end
  end
  return finding
end

return { compare = compare, handles = handles }
