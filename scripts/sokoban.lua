-- Classic Sokoban: the player pushes one box at a time, and never pulls.
local options = mod("sokoban", {
  needs = "goals",
  options = { players = { default = 1, about = "How many players a level may have." } },
})

local BOX = { shape = "square", color = "#d9955b", size = 0.84 }
local HOME = { { shape = "square", color = "#6fd3a0", size = 0.84 }, { shape = "star", size = 0.45 } }

kind("player", {
  glyph = "@",
  traits = { "solid", "controlled", "pushes" },
  look = { shape = "circle", color = "#f4f1de", size = 0.76 },
})

kind("box", {
  glyph = "$",
  traits = { "solid", "pushable", "cargo" },
  ---@param box Thing
  look = function(box)
    return box.cell:has("goal") and HOME or BOX
  end,
})

glyph("+", "player", "goal")
glyph("*", "box", "goal")

on("validate", function()
  local players, boxes, goals = count("player"), count("cargo"), count("goal")
  if players == 0 then
    return "the level has no player", "put an @ on the map"
  elseif players > options.players then
    return "the level has " .. players .. " players", "keep one @, or raise the option sokoban.players"
  elseif not has_objective("goals") then
    return
  elseif boxes == 0 then
    return "the level has no box", "put a $ on the map"
  elseif goals == 0 then
    return "the level has no goal", "put a . on the map"
  elseif boxes ~= goals then
    warn("the numbers of boxes (" .. boxes .. ") and goals (" .. goals .. ") differ")
  end
end)
