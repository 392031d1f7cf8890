-- The budget. Its hook sees only Lua instructions, and its error must not be caught.

---@type SandboxHost, Sandbox
local host, sandbox = ...
local globals, coroutines = sandbox.globals, sandbox.globals.coroutine

local error, pcall, xpcall, setmetatable, caught = error, pcall, xpcall, setmetatable, host.caught

local TICK = 200

local function tick()
  host.tick(TICK)
end

-- Set here, as an error from a hook set in Rust would close the mod's variables with the hook off.
debug.sethook(tick, "", TICK)

-- Lua gives no line when memory runs out, so each round of the collector notes one.
local function watch_memory()
  setmetatable({}, {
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

function globals.pcall(body, ...)
  return unless_fatal(xpcall(body, caught, ...))
end

-- A real message handler would run with the budget's hook switched off.
function globals.xpcall(body, handler, ...)
  local function handle(ok, ...)
    if ok then
      return true, ...
    end
    local _, result = globals.pcall(handler, ...)
    return false, result
  end
  return handle(globals.pcall(body, ...))
end

-- How often each coroutine has run, which shows the audit that a kept one has moved on.
local wakings = setmetatable({}, { __mode = "k" })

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
    return finish(xpcall(body, caught, woken(...)))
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

---@param thread thread
function coroutines.close(thread)
  if type(thread) == "thread" and coroutine.status(thread) == "suspended" then
    wakings[thread] = (wakings[thread] or 0) + 1
  end
  local ok, fault = unless_fatal(coroutine.close(thread))
  if ok then
    return true
  end
  return false, caught(fault)
end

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
