-- What all mods see, none can change. Each has globals of its own, which freeze once it has loaded.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals = sandbox.globals

local raw_getmetatable, raw_setmetatable = debug.getmetatable, setmetatable

---@param contents table
---@return table
local function read_only(contents)
  local metatable = {
    __index = contents,
    __newindex = function(_, key, value)
      -- Libraries write `table.unpack = table.unpack or unpack`, which changes nothing.
      if not rawequal(rawget(contents, key), value) then
        host.fail("this table cannot be changed", "keep your own functions in locals, and state in `vars`")
      end
    end,
    __len = function()
      return #contents
    end,
    __metatable = false,
  }
  sandbox.view(metatable, function()
    return contents
  end)
  return raw_setmetatable({}, metatable)
end

local ISOLATED =
  "mods get no files, processes, network, clock or compiled code, so that a level always plays the same"

-- What some version of Lua has and mods do not, with what to tell them.
local WITHHELD = {
  unpack = "Lua 5.4 has `table.unpack`",
  collectgarbage = "play must not depend on the garbage collector",
  ["math.randomseed"] = "the level's `seed`, or `--seed`, fixes the random numbers",
}
for name in string.gmatch("debug dofile io load loadfile loadstring os package string.dump", "%S+") do
  WITHHELD[name] = ISOLATED
end
for name in string.gmatch("arg bit bit32 getfenv jit module newproxy setfenv", "%S+") do
  WITHHELD[name] = "mods are plain Lua 5.4; if it is a name of your own, declare it with `local` above"
end

local function refuse_withheld(name)
  if WITHHELD[name] then
    host.fail("`" .. name .. "` is not available to mods", WITHHELD[name])
  end
end

-- Returns a function that makes tables read-only, and a misspelt key of theirs an error.
---@param what string
---@param library? string The name of the table, if it is one of Lua's. Mods may test for its keys.
---@return fun(contents: table): table
local function sealer(what, library)
  return function(contents)
    local function unknown(_, name)
      -- Only a name can be misspelt: `("text")[1]` is nil, as in Lua.
      if type(name) == "string" and library then
        host.missing(name, false, function()
          refuse_withheld(library .. "." .. name)
          host.unknown(what, name, contents)
        end)
      elseif type(name) == "string" then
        host.unknown(what, name, contents)
      end
    end
    return read_only(raw_setmetatable(contents, { __index = unknown }))
  end
end

sandbox.read_only, sandbox.sealer = read_only, sealer

local string_metatable = raw_getmetatable("")
string_metatable.__index, string_metatable.__metatable = globals.string, false

for _, name in ipairs({ "coroutine", "math", "string", "table", "utf8" }) do
  globals[name] = sealer("`" .. name .. "` function", name)(globals[name])
end

raw_setmetatable(globals, {
  __index = function(_, name)
    if type(name) == "string" then
      host.missing(name, not WITHHELD[name], function()
        refuse_withheld(name)
        local advice = "declare it with `local` above this line; docs/reference/api.md lists the API"
        host.unknown("name", name, globals, advice)
      end)
    end
  end,
})

-- All the globals that a mod sees, for `rawget(_G, name)` and `pairs(_G)`.
---@param environment table
---@return table
local function visible_globals(environment)
  local all = {}
  for _, layer in ipairs({ globals, raw_getmetatable(environment).__index, environment }) do
    for name, value in next, layer do
      all[name] = value
    end
  end
  return all
end

---@return table
function sandbox.environment()
  local environment, metatable = {}, { __index = globals, __metatable = false }
  environment._G = environment
  return raw_setmetatable(environment, sandbox.view(metatable, visible_globals))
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
