-- A line of light joins two stars (s) in one row or column. You can walk on the sky (V) only on a line.
-- Stars are pushed onto goals, as boxes are.
mod("starlines", { needs = "sokoban" })

local NIGHT, LIGHT, GOLD, GREEN = "#0c1030", "#cfe9ff", "#ffd772", "#86e0b5"

kind("sky", { glyph = "V", layer = -2, look = {
  { shape = "tile", color = NIGHT },
  { shape = "circle", color = "#39437a", size = 0.06 },
} })

kind("star", {
  glyph = "s",
  traits = { "solid", "pushable", "cargo" },
  ---@param star Thing
  look = function(star)
    local color = star.cell:has("goal") and GREEN or GOLD
    return {
      { shape = "circle", color = color .. "38", size = 0.96, idle = { {}, { size = 0.88 } }, seconds = 0.6 },
      { shape = "star", color = NIGHT, size = 0.94, y = 0.02 },
      { shape = "star", color = color, size = 0.8 },
      { shape = "star", color = "#fffbe8", size = 0.36 },
    }
  end,
})

-- A line's core reaches the middle of the cells on both sides, and so joins the stars at its ends.
trait("line")
for _, name in ipairs({ "row", "column" }) do
  local dir = name == "row" and RIGHT or UP
  kind(name, { traits = "line", layer = -1, look = {
    { shape = "tile", color = "#7fb4ff59", size = { 0.72, 1 }, dir = dir },
    { shape = "tile", color = LIGHT, size = { 0.08, 2 }, dir = dir, overflow = true },
  } })
end

turns({ rules_at_start = true })

rule("late [ line ] -> [ ]")
rule("late right [ star | ... | no row | ... | star ] -> [ star | ... | row | ... | star ]")
rule("late down [ star | ... | no column | ... | star ] -> [ star | ... | column | ... | star ]")
rule("late [ player sky no line ] -> cancel")

-- The rules below change nothing. They name what happens, for the levels' intents.

---@param name string
---@param pattern string
local function name_event(name, pattern)
  rule(pattern, function()
    event(name)
  end)
end

for _, dir in ipairs({ "left", "right" }) do
  name_event("stretched " .. dir, dir .. " [ star | ... | > player | star sky no row ]")
end
name_event("landed", "[ > player | star sky | no sky ]")
name_event("on a crossing", "late [ player sky row column ]")
for _, words in ipairs({ { "horizontal", "row", "column" }, { "vertical", "column", "row" } }) do
  local axis, line, across = table.unpack(words)
  local sideways = axis .. " [ > player sky no " .. line .. " | "
  name_event("stepped ashore sideways", sideways .. "no sky no star ]")
  name_event("pushed from a line's side", sideways .. "star no sky ]")
  name_event("changed lanes", sideways .. "sky no star no " .. line .. " ]")
  name_event("slid the middle star", axis .. " [ > player | star sky " .. line .. " ]")
  name_event("pushed out the middle star", axis .. " [ > player | star sky " .. across .. " ]")
end
