-- Makes calls of the library from a seed, and describes all that comes of each. It runs both as a mod and in
-- stock Lua, so it uses nothing that is meant to differ: addresses, the order of `pairs`, `math.random`.
local state = ...

local function random(count)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % count + 1
end

local function pick(...)
  return (select(random(select("#", ...)), ...))
end

local function joined(most, ...)
  local text = ""
  for _ = 2, random(most + 1) do
    text = text .. pick(...)
  end
  return text
end

-- By stand-in: the list behind it.
local backing = {}

local function show(value)
  if type(value) == "table" then
    local items = backing[value] or value
    local text = "{"
    for at = -3, 14 do
      text = text .. (items[at] == nil and "" or at .. "=" .. show(items[at]) .. " ")
    end
    return text .. "}"
  elseif type(value) == "function" or type(value) == "thread" then
    return type(value)
  end
  return type(value) == "string" and "'" .. value .. "'" or tostring(value)
end

local function show_all(...)
  local text = ""
  for at = 1, select("#", ...) do
    text = text .. show((select(at, ...))) .. ", "
  end
  return text
end

local function number()
  return pick(random(9) - 3, random(5), random(3), random(4) + 0.0, tostring(random(3)))
end

local function far()
  return pick(number(), number(), number(), -1000000000, math.mininteger, 2.5, math.huge)
end

local function text()
  return joined(8, "a", "a", "b", "B", "1", " ", "(", ")", "]", "%", "-", ".", "\0", "é")
end

local function pattern()
  return joined(4, "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "*", "+", "-", "?", "(", ")", "(.)", "()",
    "%1", "^", "$", "%b()", "%f[%w]", "%", "[")
end

local function list()
  local items = {}
  for at = 1, random(8) - 1 do
    items[at] = random(20)
  end
  if random(3) > 1 then
    return items
  end
  local stand_in = setmetatable({}, { __index = items, __newindex = items, __len = function()
    return #items
  end })
  backing[stand_in] = items
  return stand_in
end

local function scalar()
  return pick(number(), text(), 0.5, true, false, nil)
end

local function template()
  return joined(3, "%d", "%s", "%5s", "%-4.2s", "%q", "%x", "%5.1f", "%g", "%c", "%%", "%%p", "a", "%y")
end

local function replacement()
  return pick(joined(3, "x", "%0", "%1", "%2", "%%", "%"), 7, { a = "A", b = false }, string.upper)
end

local function comparison()
  return pick(nil, function(a, b)
    return a > b
  end)
end

local function body()
  return pick(
    function(...) return ... end,
    function() end,
    function(value) error(value, 0) end,
    function(value) error({ value }) end,
    function(...) return coroutine.yield(...) end,
    function(...) return pcall(coroutine.yield, ...) end,
    function(value)
      local _ <close> = setmetatable({}, { __close = function() error("closing", 0) end })
      return coroutine.yield(value)
    end
  )
end

local function handler()
  return function(fault)
    return { fault }, "dropped"
  end
end

-- Everything that a loop sees, in an order of its own. Every third key is cleared on the way.
local function traversal(start)
  return function(size)
    local subject, seen = {}, {}
    for at = 1, 12 * size do
      subject[pick(at, -at, at + 0.5, "k" .. at, at % 2 == 0)] = at
    end
    for key, value in start(subject) do
      seen[#seen + 1] = tostring(key) .. "=" .. value
      subject[key] = value % 3 > 0 and value + 1 or nil
    end
    for key, value in start(subject) do
      seen[#seen + 1] = tostring(key) .. ":" .. value
    end
    table.sort(seen)
    return table.concat(seen, " ")
  end
end

local function matches(...)
  local found, advance = "", string.gmatch(...)
  for _ = 1, 4 do
    found = found .. show_all(advance()) .. ";"
  end
  return found
end

local function life(start, ...)
  local thread, story = coroutine.create(start), ""
  for _ = 1, 4 do
    local step = pick(coroutine.resume, coroutine.resume, coroutine.close)
    story = story .. show_all(step(thread, ...)) .. coroutine.status(thread) .. "; "
  end
  return story
end

local function wrapped(start, ...)
  local resume = coroutine.wrap(start)
  return show_all(pcall(resume, ...)) .. show_all(pcall(resume, ...))
end

-- A name, a function and what makes its arguments. `exact` ones get no wrong arguments: there a mod gets
-- other words than Lua's, or has always been let off.
local CALLS = {
  { "find", string.find, text, pattern, far, scalar },
  { "match", string.match, text, pattern, far },
  { "gmatch", matches, text, pattern, far },
  { "gsub", string.gsub, text, pattern, replacement, far },
  { "rep", string.rep, text, far, text },
  { "format", string.format, template, scalar, scalar, scalar },
  { "insert", table.insert, list, far, number },
  { "append", table.insert, list, number },
  { "remove", table.remove, list, far },
  { "concat", table.concat, list, text, far, far },
  { "move", table.move, list, number, number, number, list },
  { "unpack", table.unpack, list, number, number },
  { "rawget", rawget, list, number },
  { "rawlen", rawlen, list },
  { "sort", table.sort, list, comparison, exact = true },
  { "tostring", tostring, scalar, exact = true },
  { "pairs", traversal(pairs), number, exact = true },
  { "next", traversal(function(subject) return next, subject end), number, exact = true },
  { "pcall", pcall, body, scalar, scalar, exact = true },
  { "xpcall", xpcall, body, handler, scalar, exact = true },
  { "coroutine", life, body, scalar, exact = true },
  { "wrap", wrapped, body, scalar, exact = true },
}

local call = CALLS[random(#CALLS)]
local arguments, count = {}, #call - 2
if not call.exact and random(3) == 1 then
  count = random(count)
end
for at = 1, count do
  arguments[at] = (not call.exact and random(12) == 1 and scalar or call[at + 2])()
end
local before = call[1] .. "(" .. show_all(table.unpack(arguments, 1, count)) .. ")"
local results = table.pack(pcall(call[2], table.unpack(arguments, 1, count)))
if not results[1] then
  -- Lua words a refusal by how the function was called.
  results[2] = results[2]:gsub("^[%w.]+:%d+: ", ""):gsub("to '%a+%.", "to '"):gsub("got no value", "got nil")
end
return before .. " gives " .. show_all(table.unpack(results, 1, results.n))
  .. "and leaves " .. show_all(table.unpack(arguments, 1, count))
