-- The functions that loop in C, where the budget's hook cannot see them. They pay beforehand.
-- Arguments of the wrong type cost nothing, and are left for Lua's own function to refuse.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local tables, strings = sandbox.globals.table, sandbox.globals.string

local type, rawget, select, raw_getmetatable = type, rawget, select, debug.getmetatable
local tointeger = math.tointeger

---@param work number
local function charge(work)
  if work > 32 then
    host.spend(work)
  end
end

---@return number
local function span(first, last)
  first, last = tointeger(first), tointeger(last)
  return first and last and last + 0.0 - first or 0
end

-- A list and its length. A `__len` is asked once, so that it cannot give Lua more than was paid for.
local function measured(list)
  if type(list) ~= "table" then
    return list, 0
  end
  local length, metatable = #list, raw_getmetatable(list)
  if metatable and rawget(metatable, "__len") ~= nil then
    local function fixed()
      return length
    end
    list = setmetatable({}, { __index = list, __newindex = list, __len = fixed })
  end
  return list, length
end

-- Pays for moving a list's tail, from a place on, by one. Returns the list to do it on.
local function shifted(subject, at)
  local list, length = measured(subject)
  charge((tointeger(at) or 0) > 0 and span(at, length) or 0)
  return list
end

function tables.insert(list, ...)
  return table.insert(select("#", ...) == 2 and shifted(list, ...) or list, ...)
end

function tables.remove(list, at)
  return table.remove(at and shifted(list, at) or list, at)
end

function tables.move(...)
  local _, first, last = ...
  charge(span(first, last))
  return table.move(...)
end

local TEXTUAL = { string = true, number = true }

-- Lua stops at the first item that is no text. Only a metatable can put that far beyond a list's length.
function tables.concat(subject, separator, first, last)
  local list, length = measured(subject)
  local from, to = tointeger(first or 1), tointeger(last or length)
  if from and to and type(list) == "table" and raw_getmetatable(list) then
    local items = {}
    for at = from, to do
      items[at] = list[at]
      if not TEXTUAL[type(items[at])] then
        break
      end
    end
    return table.concat(items, separator, first, last == nil and to or last)
  end
  charge(math.min(span(from, to), tointeger(length) or 0))
  return table.concat(list, separator, first, last)
end

local function search(name, text, pattern, number, replacement)
  if TEXTUAL[type(text)] and TEXTUAL[type(pattern)] then
    host.search(name, text, pattern, tointeger(number), replacement)
  end
end

function strings.find(text, pattern, from, plain)
  search(plain and "plain" or "find", text, pattern, from)
  return string.find(text, pattern, from, plain)
end

function strings.match(text, pattern, from)
  search("match", text, pattern, from)
  return string.match(text, pattern, from)
end

function strings.gsub(text, pattern, replacement, most)
  search("gsub", text, pattern, most, type(replacement) == "string" and #replacement or 0)
  return string.gsub(text, pattern, replacement, most)
end

function strings.gmatch(text, pattern, from)
  search("gmatch", text, pattern, from)
  local advance, calls, ended = string.gmatch(text, pattern, from), 0, false
  -- Past its end Lua would search again, unpaid. The count shows the audit that a kept one has moved on.
  local function note(...)
    calls, ended = calls + 1, ... == nil
    return ...
  end
  return function()
    if not ended then
      return note(advance())
    end
  end
end

function strings.rep(text, count, separator)
  if TEXTUAL[type(text)] then
    host.growing(span(0, count) * (#tostring(text) + (type(separator) == "string" and #separator or 0)))
    charge(span(0, count) / 8)
  end
  return string.rep(text, count, separator)
end
