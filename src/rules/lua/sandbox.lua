-- The part of Lua's library that mods get, made deterministic and unable to outlast the budget.
-- Returns the globals that all mods share, and how to make and freeze each mod's own.

---@class SandboxHost
---@field fail fun(message: string, advice?: string) Raises an error at the mod's line.
---@field unknown fun(what: string, name: any, known: table) The same, with the nearest key of `known`.
---@field spend fun(work: number) Charges the budget.
---@field tick fun(instructions: integer) Charges it too, and looks at the clock.
---@field search fun(name: string, text: string, pattern: string, number?: integer, replacement?: integer)
---@field growing fun(bytes?: number) Notes the mod's line, if much memory is in use or about to be.
---@field print fun(line: string)
---@field is_spent fun(): boolean
---@field rank fun(value: any): integer? The place of a handle in `pairs`.
---@field random fun(low?: integer, high?: integer): number

---@type SandboxHost
local host = ...

local type, next, rawget, select, error, pcall = type, next, rawget, select, error, pcall
local raw_getmetatable, raw_setmetatable = debug.getmetatable, setmetatable
local sort, move = table.sort, table.move

---@param source table
---@param names string
---@return table
local function pick(source, names)
  local picked = {}
  for name in names:gmatch("%S+") do
    picked[name] = source[name]
  end
  return picked
end

local globals = pick(_G, "assert error getmetatable ipairs rawequal rawget rawlen select tonumber type")

-- Order. Lua's own depends on addresses, which differ from run to run.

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

local tables = pick(table, "pack unpack")

local function ascending(a, b)
  return a < b
end

-- A stable merge sort: Lua's own picks pivots by the clock.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function tables.sort(list, before)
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

-- The budget. Its hook sees only Lua instructions, and its error must not be caught.

local TICK = 200

local function tick()
  host.tick(TICK)
end

-- Set here, as an error from a hook set in Rust would close the mod's variables with the hook off.
debug.sethook(tick, "", TICK)

-- Lua gives no line when memory runs out, so each round of the collector notes one.
local function watch_memory()
  raw_setmetatable({}, {
    __gc = function()
      -- Nothing is running when the state closes, and the host is gone.
      if debug.getinfo(2, "") then
        host.growing()
        watch_memory()
      end
    end,
  })
end
watch_memory()

local function unless_fatal(ok, ...)
  if not ok and (host.is_spent() or ... == "not enough memory") then
    error(..., 0)
  end
  return ok, ...
end

function globals.pcall(...)
  return unless_fatal(pcall(...))
end

-- A real message handler would run with the budget's hook switched off.
function globals.xpcall(body, handler, ...)
  local function handle(ok, ...)
    if ok then
      return true, ...
    end
    return false, handler(...)
  end
  return handle(unless_fatal(pcall(body, ...)))
end

local coroutines = pick(coroutine, "isyieldable running status")

-- How often each coroutine has run, which shows the audit that a kept one has moved on.
local wakings = raw_setmetatable({}, { __mode = "k" })

local function woken(...)
  local thread = coroutine.running()
  wakings[thread] = (wakings[thread] or 0) + 1
  return ...
end

function coroutines.yield(...)
  return woken(coroutine.yield(...))
end

-- A coroutine that dies in the hook would close its variables with the hook off, so it dies outside.
---@param body function
local function guarded(body)
  local function finish(ok, ...)
    if not ok then
      error(..., 0)
    end
    return ...
  end
  return function(...)
    debug.sethook(tick, "", TICK)
    host.tick(TICK)
    return finish(pcall(body, woken(...)))
  end
end

function coroutines.create(body)
  return coroutine.create(guarded(body))
end

function coroutines.wrap(body)
  return coroutine.wrap(guarded(body))
end

function coroutines.resume(...)
  return unless_fatal(coroutine.resume(...))
end

function globals.setmetatable(subject, metatable)
  for _, name in ipairs({ "__gc", "__mode" }) do
    if type(metatable) == "table" and rawget(metatable, name) ~= nil then
      host.fail("`" .. name .. "` is not available to mods", "play must not depend on the garbage collector")
    end
  end
  return raw_setmetatable(subject, metatable)
end

-- Wraps a library function that loops in C, so that it first pays for the loop.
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

local strings = pick(string, "byte char len lower pack reverse sub unpack upper")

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

---@param template string
function strings.format(template, ...)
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

local maths = pick(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min
  mininteger modf pi rad sin sqrt tan tointeger type ult]])
maths.random = host.random

-- Sharing. What all mods see, none can change.

---@param contents table
---@return table
local function read_only(contents)
  return raw_setmetatable({}, {
    __index = contents,
    __newindex = function()
      host.fail("this table cannot be changed", "keep your own functions in locals, and state in `vars`")
    end,
    __len = function()
      return #contents
    end,
    __pairs = function()
      return globals.pairs(contents)
    end,
    __metatable = false,
  })
end

-- Returns a function that makes tables read-only, and a misspelt key of theirs an error.
---@param what string
---@return fun(contents: table): table
local function sealer(what)
  return function(contents)
    local function unknown(_, name)
      host.unknown(what, name, contents)
    end
    return read_only(raw_setmetatable(contents, { __index = unknown }))
  end
end

local libraries = { table = tables, string = strings, math = maths, coroutine = coroutines, utf8 = utf8 }
for name, contents in next, libraries do
  globals[name] = sealer("`" .. name .. "` function")(contents)
end

local string_metatable = raw_getmetatable("")
string_metatable.__index, string_metatable.__metatable = strings, false

local WITHHELD = pick(_G, "collectgarbage debug dofile load loadfile rawset")
WITHHELD.io, WITHHELD.os, WITHHELD.package = true, true, true

raw_setmetatable(globals, {
  __index = function(_, name)
    if WITHHELD[name] then
      host.fail(
        "`" .. name .. "` is not available to mods",
        "mods get no files, processes, network, clock or compiled code, so that a level always plays the same"
      )
    end
    host.unknown("name", name, globals)
  end,
})

local sandbox = { globals = globals, read_only = read_only, sealer = sealer }

---@return table<thread, integer>
function sandbox.wakings()
  return wakings
end

-- Runs the host's own Lua outside the budget.
---@param body function
function sandbox.unmetered(body, ...)
  debug.sethook()
  local ok, result = pcall(body, ...)
  debug.sethook(tick, "", TICK)
  if not ok then
    error(result, 0)
  end
  return result
end

---@return table
function sandbox.environment()
  return raw_setmetatable({}, { __index = globals, __metatable = false })
end

-- Moves a mod's globals out of reach of assignment.
---@param environment table
function sandbox.freeze(environment)
  local own = raw_setmetatable({}, { __index = globals })
  for name, value in next, environment do
    own[name], environment[name] = value, nil
  end
  local metatable = raw_getmetatable(environment)
  metatable.__index = own
  function metatable.__newindex(_, name)
    host.fail(
      "the global `" .. tostring(name) .. "` is set during play, where undo cannot follow it",
      "use `vars." .. tostring(name) .. "` for state, or `local` for a passing value"
    )
  end
end

-- Makes one `__index` for all handles: methods are found without leaving Lua.
---@param methods table<string, function>
---@param property fun(handle: lightuserdata, name: any): any
function sandbox.indexer(methods, property)
  return function(handle, name)
    return methods[name] or property(handle, name)
  end
end

return sandbox
