-- Orders and names that are the same in every run. Lua's own depend on addresses and on the clock.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals = sandbox.globals

local type, next, rawget, raw_getmetatable = type, next, rawget, debug.getmetatable
local sort, move = table.sort, table.move

local TYPE_ORDER = { number = 1, string = 2, boolean = 3, userdata = 4 }

---@return boolean
local function precedes(a, b)
  local sort_a, sort_b = type(a), type(b)
  if sort_a ~= sort_b then
    return TYPE_ORDER[sort_a] < TYPE_ORDER[sort_b]
  elseif sort_a == "boolean" then
    return b and not a
  elseif sort_a == "userdata" then
    return host.rank(a) < host.rank(b)
  end
  return a < b
end

local function check_key(key)
  if not TYPE_ORDER[type(key)] then
    host.fail(
      "a table with a " .. type(key) .. " as a key has no fixed order",
      "use numbers, text, things, cells or directions as keys"
    )
  end
end

---@param subject table
function globals.next(subject, after)
  local best
  for key in next, subject do
    check_key(key)
    if (after == nil or precedes(after, key)) and (best == nil or precedes(key, best)) then
      best = key
    end
  end
  if best == nil then
    return nil
  end
  return best, rawget(subject, best)
end

---@param subject table
function globals.pairs(subject)
  if type(subject) ~= "table" then
    host.fail("`pairs` needs a table, not " .. type(subject), "test it with `if` first")
  end
  local custom = rawget(raw_getmetatable(subject) or {}, "__pairs")
  if custom then
    return custom(subject)
  end
  local keys, at = {}, 0
  for key in next, subject do
    check_key(key)
    keys[#keys + 1] = key
  end
  sort(keys, precedes)
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or rawget(subject, keys[at]) ~= nil
    if keys[at] ~= nil then
      return keys[at], rawget(subject, keys[at])
    end
  end
end

local function ascending(a, b)
  return a < b
end

-- A stable merge sort: Lua's own picks pivots by the clock.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function globals.table.sort(list, before)
  before = before or ascending
  local count, width = #list, 1
  while width < count do
    for low = 1, count - width, 2 * width do
      local left, l, r, high = {}, 1, low + width, math.min(low + 2 * width - 1, count)
      move(list, low, r - 1, 1, left)
      for at = low, high do
        if l > width or r <= high and before(list[r], left[l]) then
          list[at], r = list[r], r + 1
        else
          list[at], l = left[l], l + 1
        end
      end
    end
    width = 2 * width
  end
end

function globals.tostring(value)
  local sort_of = type(value)
  if sort_of == "function" or sort_of == "thread" then
    return sort_of
  end
  if sort_of == "table" and not rawget(raw_getmetatable(value) or {}, "__tostring") then
    return sort_of
  end
  return tostring(value)
end

local PRINTED_LENGTH = 300

function globals.print(...)
  local words = table.pack(...)
  for at = 1, words.n do
    words[at] = string.sub(globals.tostring(words[at]), 1, PRINTED_LENGTH)
  end
  host.print(string.sub(table.concat(words, " "), 1, PRINTED_LENGTH))
end

---@param template string
function globals.string.format(template, ...)
  if string.find(string.gsub(template, "%%%%", ""), "%%%-?%d?%d?p") then
    host.fail("`%p` is not available to mods", "addresses differ from run to run")
  end
  local values = table.pack(...)
  for at = 1, values.n do
    if not TYPE_ORDER[type(values[at])] then
      values[at] = globals.tostring(values[at])
    end
  end
  return string.format(template, table.unpack(values, 1, values.n))
end
