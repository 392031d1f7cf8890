-- Conveyors carry what stands on them one cell after each move. They push nothing, and Action waits a turn.
local options = mod("conveyors", {
  options = { carries = { default = { "solid" }, about = "The kinds or traits that are carried." } },
})

kind("conveyor", {
  fields = { dir = RIGHT },
  layer = -1,
  ---@param belt Thing
  look = function(belt)
    return {
      { shape = "tile", color = "#6b7399", size = { 0.92, 1 }, dir = belt.dir },
      { shape = "tile", color = "#262b45", size = { 0.78, 1 }, dir = belt.dir },
      { shape = "chevron", color = "#f2cf6b", size = { 0.5, 0.32 }, y = -0.22, dir = belt.dir },
      { shape = "chevron", color = "#f2cf6b80", size = { 0.5, 0.32 }, y = 0.22, dir = belt.dir },
    }
  end,
})

for character, dir in pairs({ ["^"] = UP, [">"] = RIGHT, v = DOWN, ["<"] = LEFT }) do
  glyph(character, { kind = "conveyor", dir = dir })
end

on("action", function()
  if count("conveyor") > 0 then
    pass()
  end
end)

local CARRIES = options.carries

on("after", function()
  for _, belt in ipairs(all_with("conveyor", CARRIES)) do
    for _, load in ipairs(belt.cell:all(CARRIES)) do
      load:slide(belt.dir)
    end
  end
end)
