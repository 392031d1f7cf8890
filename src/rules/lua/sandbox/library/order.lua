-- Sorting and names that are the same in every run. Lua's own depend on addresses and on the clock.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals = sandbox.globals

local type, rawget, raw_getmetatable, move = type, rawget, debug.getmetatable, table.move

local function ascending(a, b)
  return a < b
end

-- A stable merge sort: Lua's own picks pivots by the clock. An error leaves the list as it was.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function globals.table.sort(list, before)
  if type(list) ~= "table" then
    host.fail("`table.sort` needs a table, not " .. type(list), "test it with `if` first")
  end
  before = before or ascending
  local count, width, from, to = #list, 1, {}, {}
  if count < 2 then
    return
  end
  for at = 1, count do
    from[at] = list[at]
  end
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = low + width, math.min(low + 2 * width - 1, count)
      local left, right = low, middle
      for at = low, high do
        if left >= middle or right <= high and before(from[right], from[left]) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }

function globals.tostring(value)
  if HAS_ADDRESS[type(value)] and not rawget(raw_getmetatable(value) or {}, "__tostring") then
    return type(value)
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

function globals.string.format(...)
  local values, at = table.pack(...), 1
  for conversion in string.gmatch(type(values[1]) == "string" and values[1] or "", "%%[-+ #.%d]*(.?)") do
    at = conversion == "%" and at or at + 1
    if conversion == "p" then
      host.fail("`%p` is not available to mods", "addresses differ from run to run")
    elseif (conversion == "s" or conversion == "q") and HAS_ADDRESS[type(values[at])] then
      values[at] = globals.tostring(values[at])
    end
  end
  return string.format(table.unpack(values, 1, values.n))
end
