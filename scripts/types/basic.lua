---@meta basic
-- Lua's basic functions, as far as mods have them. It stands in for the editor's own list, which has `load`,
-- `dofile` and others that the sandbox withholds. This file is never run.

_VERSION = "Lua 5.4"

---The mod's own globals, as `_ENV`.
_G = {}

---Raises an error if `value` is nil or false, and otherwise returns its arguments.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T, any ...
function assert(value, message, ...) end

---Raises an error. Unless it is caught, the turn is taken back.
---@param message any
---@param level? integer Whose line is blamed: 1 for this function's, 2 for its caller's.
function error(message, level) end

---@param value any
---@return table?
function getmetatable(value) end

---Loops over a list, up to its first nil.
---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---The entry after a key, in the order of `pairs`.
---@generic K, V
---@param subject table<K, V>
---@param key? K
---@return K?, V?
function next(subject, key) end

---Loops over a table in a fixed order: numbers, texts, booleans, then things, cells and directions.
---@generic T: table, K, V
---@param subject T
---@return fun(subject: table<K, V>, key?: K): K, V
---@return T
function pairs(subject) end

---Calls a function, and catches any error but a spent budget.
---@param body function
---@param ... any
---@return boolean ok, any ...
function pcall(body, ...) end

---Writes to the inspector (F1), and under `run` to standard error.
---@param ... any
function print(...) end

---@return boolean
function rawequal(a, b) end

---@param subject table
---@param key any
---@return any
function rawget(subject, key) end

---@param subject table|string
---@return integer
function rawlen(subject) end

---@param subject table
---@param key any
---@param value any
---@return table
function rawset(subject, key, value) end

---Runs `NAME.lua` or `NAME/init.lua` beside the mod, once, and returns its value.
---@param name string
---@return unknown
function require(name) end

---The arguments from an index on, or with `"#"` how many there are.
---@param index integer|"#"
---@param ... any
---@return any ...
function select(index, ...) end

---The metatable cannot have `__gc`. With `__mode`, nothing is collected.
---@param subject table
---@param metatable? table
---@return table
function setmetatable(subject, metatable) end

---@param value any
---@param base? integer
---@return number?
function tonumber(value, base) end

---A value as text, never with an address.
---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"thread"|"userdata"
function type(value) end

---Like `pcall`, but returns what `handler` makes of the error.
---@param body function
---@param handler fun(error: any): any
---@param ... any
---@return boolean ok, any ...
function xpcall(body, handler, ...) end
