std = "lua54"
max_line_length = 110
exclude_files = { "target", "web/node_modules" }

-- The type file is the one list of the globals that mods are given.
local types = "scripts/types/gridmoon.lua"
read_globals = {}
for line in io.lines(types) do
  read_globals[#read_globals + 1] = line:match("^function ([%w_]+)%(") or line:match("^([%w_]+) = ")
end

-- Mods keep their state in these two tables.
read_globals.vars = { other_fields = true, read_only = false }
read_globals.turn = read_globals.vars

-- They only declare: their functions have no bodies, and nothing in them uses them.
files[types] = { globals = read_globals, unused = false }
files["scripts/types/basic.lua"] = { std = "none", allow_defined_top = true, unused = false, ignore = { "131" } }
