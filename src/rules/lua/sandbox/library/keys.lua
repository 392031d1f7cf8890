-- `pairs` and `next`, in one order: numbers, texts, booleans, handles, tables with a metatable.
-- Lua's own order depends on addresses.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals = sandbox.globals

local type, next, rawget, rawlen, raw_getmetatable = type, next, rawget, rawlen, debug.getmetatable
local sort, move, log = table.sort, table.move, globals.math.log

local TYPE_ORDER = { number = 1, string = 2, boolean = 3, userdata = 4, table = 5 }

-- The objects of class libraries can be keys. They are numbered as they get their first metatable.
---@type table<table, integer>
local serials = setmetatable({}, { __mode = "k" })
sandbox.serials = serials

-- A view is an empty table that stands for other contents, as `DIRS` and `vars` do. Under this key its
-- metatable has a function that returns them.
local CONTENTS = {}

---@param metatable table
---@param contents fun(view: table): table
function sandbox.view(metatable, contents)
  metatable[CONTENTS] = contents
  return metatable
end

local function index(subject, key)
  return subject[key]
end

---@return (fun(view: table): table)?
local function viewed(subject)
  local metatable = raw_getmetatable(subject)
  return metatable and rawget(metatable, CONTENTS)
end

local function contents_of(subject)
  local contents = viewed(subject)
  return contents and contents(subject) or subject
end

function globals.rawget(subject, ...)
  return rawget(contents_of(subject), ...)
end

-- A view keeps its checks.
function globals.rawset(subject, ...)
  if not viewed(subject) then
    return rawset(subject, ...)
  end
  local key, value = ...
  subject[key] = value
  return subject
end

function globals.rawlen(subject)
  return rawlen(contents_of(subject))
end

local function check_table(name, subject)
  if type(subject) ~= "table" then
    host.fail("`" .. name .. "` needs a table, not " .. type(subject), "test it with `if` first")
  end
end

---@return integer
local function type_order(key)
  return (type(key) ~= "table" or serials[key]) and TYPE_ORDER[type(key)] or host.fail(
    "a table with a " .. type(key) .. " as a key has no fixed order",
    "use numbers, text, things, cells, directions or tables with a metatable as keys"
  )
end

-- What `<` compares a key by, among those of its type.
---@return number|string
local function rank(key)
  if type(key) == "userdata" then
    return host.rank(key)
  elseif type(key) == "boolean" then
    return key and 1 or 0
  elseif type(key) == "table" then
    return serials[key]
  end
  return key
end

---@param contents table
---@return any[]
local function sorted_keys(contents)
  local groups, keys = {}, {}
  for key in next, contents do
    local order = type_order(key)
    local group = groups[order] or {}
    groups[order], group[#group + 1] = group, key
  end
  for order = 1, TYPE_ORDER.table do
    local group = groups[order]
    if group and #group > 32 then
      host.spend(#group * log(#group, 2))
    end
    if group and order <= TYPE_ORDER.string then
      sort(group)
      move(group, 1, #group, #keys + 1, keys)
    elseif group then
      local ranks = {}
      for _, key in next, group do
        ranks[key] = rank(key)
      end
      sort(group, function(a, b)
        return ranks[a] < ranks[b]
      end)
      move(group, 1, #group, #keys + 1, keys)
    end
  end
  return keys
end

-- The first key, or the first beyond `after`, and how many keys there are.
---@param contents table
---@return any, integer
local function successor(contents, after)
  local low_order, low = 0, nil
  if after ~= nil then
    low_order, low = type_order(after), rank(after)
  end
  local count, best, best_order, best_rank = 0, nil, math.huge, nil
  for key in next, contents do
    local order, own = type_order(key), rank(key)
    local is_beyond = order > low_order or order == low_order and own > low
    if is_beyond and (order < best_order or order == best_order and own < best_rank) then
      best, best_order, best_rank = key, order, own
    end
    count = count + 1
  end
  return best, count
end

-- The place, key and value of the next of some keys that the table still has.
---@param keys any[]
---@param at integer
local function advance(subject, read, keys, at)
  for place = at + 1, #keys do
    local value = read(subject, keys[place])
    if value ~= nil then
      return place, keys[place], value
    end
  end
  return #keys + 1
end

-- Up to this many keys, `next` looks at them all each time. Beyond it, it sorts them once for a traversal.
local FEW_KEYS = 16

-- The traversals under way. None outlasts its hook, so none is state that undo would miss.
---@type table<table, { keys: any[], places: table<any, integer>, call: integer }>
local traversals = setmetatable({}, { __mode = "k" })

---@param subject table
function globals.next(subject, after)
  check_table("next", subject)
  local traversal = traversals[subject]
  local at = traversal and traversal.call == host.calls() and traversal.places[after]
  if at then
    local _, key, value = advance(subject, viewed(subject) and index or rawget, traversal.keys, at)
    if key ~= nil then
      return key, value
    end
  end
  traversals[subject] = nil
  local contents = contents_of(subject)
  local key, count = successor(contents, after)
  if key == nil then
    return nil
  end
  if after ~= nil and count > FEW_KEYS then
    local keys, places = sorted_keys(contents), {}
    for place = 1, count do
      places[keys[place]] = place
    end
    traversals[subject] = { keys = keys, places = places, call = host.calls() }
  end
  return key, rawget(contents, key)
end

---@param subject table
function globals.pairs(subject)
  check_table("pairs", subject)
  local metatable = raw_getmetatable(subject)
  local custom = metatable and rawget(metatable, "__pairs")
  if custom then
    return custom(subject)
  end
  local keys, read, at = sorted_keys(contents_of(subject)), viewed(subject) and index or rawget, 0
  local function iterator(state, after)
    -- Called out of turn, it is `next`, as in Lua.
    if state ~= nil and (after ~= keys[at] or at > #keys) then
      return globals.next(state, after)
    end
    local key, value
    at, key, value = advance(subject, read, keys, at)
    return key, value
  end
  return iterator, subject, nil
end
