-- The functions that loop in C, where the budget's hook cannot see them. They pay beforehand.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local tables, strings = sandbox.globals.table, sandbox.globals.string

local type, rawget, select, raw_getmetatable = type, rawget, select, debug.getmetatable

---@param native function
---@param cost fun(...): number
local function charged(native, cost)
  return function(...)
    local work = cost(...)
    if work > 32 then
      host.spend(work)
    end
    return native(...)
  end
end

---@return number
local function span(first, last)
  return (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0)
end

---@return number
local function length(list)
  if type(list) ~= "table" then
    return 0
  end
  return rawget(raw_getmetatable(list) or list, "__len") and math.huge or #list
end

tables.move = charged(table.move, function(_, first, last)
  return span(first, last)
end)
tables.insert = charged(table.insert, function(list, ...)
  return select("#", ...) > 1 and span(..., length(list)) or 0
end)
tables.remove = charged(table.remove, function(list, at)
  return at and span(at, length(list)) or 0
end)
tables.concat = charged(table.concat, function(list, _, first, last)
  return span(first, last or type(list) == "table" and #list)
end)

local TEXTUAL = { string = true, number = true }

-- Pays for a search. Arguments of the wrong type are left for Lua's own function to refuse.
local function search(name, text, pattern, number, replacement)
  if TEXTUAL[type(text)] and TEXTUAL[type(pattern)] then
    host.search(name, text, pattern, math.tointeger(tonumber(number) or 0.5), replacement)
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
  local function note(first, ...)
    calls, ended = calls + 1, first == nil
    return first, ...
  end
  return function()
    if not ended then
      return note(advance())
    end
  end
end

strings.rep = charged(string.rep, function(text, count)
  host.growing(span(0, count) * (type(text) == "string" and #text or 1))
  return span(0, count) / 8
end)
