-- The part of Lua's library that mods get as it is. The other files here add the rest.

---@class SandboxHost
---@field fail fun(message: string, advice?: string) Raises an error at the mod's line.
---@field unknown fun(what: string, name: any, known: table, advice?: string) Raises "unknown key".
---@field missing fun(name: string, is_strict: boolean, raise: function) Notes the read, or fails.
---@field maths table<string, function> The functions of `math` that C libraries disagree on.
---@field items_key lightuserdata
---@field is_unused_key lightuserdata
---@field list_changed fun(list: table) Has the copy of a stored list checked when the hook ends.
---@field spend fun(work: number) Charges the budget.
---@field tick fun(instructions: integer) Charges it too, and looks at the clock.
---@field search fun(name: string, text: string, pattern: string, number?: integer, replacement?: integer)
---@field growing fun(bytes?: number) Notes the mod's line, if much memory is in use or about to be.
---@field print fun(line: string)
---@field is_spent fun(): boolean
---@field caught fun(error: any): any An error as a mod is to see it. As a message handler, it notes the line.
---@field calls fun(): integer How many hooks and other callbacks have been called.
---@field rank fun(value: any): integer? The place of a handle in `pairs`.
---@field random fun(low?: integer, high?: integer): number

---@class Sandbox What these files build, and the host then uses.
---@field globals table What all mods share.

---@type SandboxHost, Sandbox
local host, sandbox = ...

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

local globals = pick(_G, "assert error getmetatable ipairs rawequal select tonumber type _VERSION")

globals.coroutine = pick(coroutine, "isyieldable running status")
globals.string = pick(string, "byte char len lower pack packsize reverse sub unpack upper")
globals.table = pick(table, "pack unpack")
globals.utf8 = utf8
globals.math = pick(math, [[abs ceil deg floor fmod frexp huge ldexp max maxinteger min mininteger modf pi rad
  sqrt tointeger type ult]])
for name, body in next, host.maths do
  globals.math[name] = body
end
globals.math.random = host.random

sandbox.globals = globals
