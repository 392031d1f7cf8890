-- What all mods see, none can change. Each has globals of its own, which freeze once it has loaded.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals = sandbox.globals

local raw_getmetatable, raw_setmetatable = debug.getmetatable, setmetatable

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

sandbox.read_only, sandbox.sealer = read_only, sealer

local string_metatable = raw_getmetatable("")
string_metatable.__index, string_metatable.__metatable = globals.string, false

for _, name in ipairs({ "coroutine", "math", "string", "table", "utf8" }) do
  globals[name] = sealer("`" .. name .. "` function")(globals[name])
end

local WITHHELD = {}
for name in string.gmatch("collectgarbage debug dofile io load loadfile os package rawset", "%S+") do
  WITHHELD[name] = true
end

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
