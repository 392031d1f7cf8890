-- Classic Sokoban: the player pushes one box at a time, and never pulls.
local options = mod("sokoban", {
  needs = "goals",
  options = { players = { default = 1, about = "How many players a level may have." } },
})

local BOX = {
  { shape = "square", color = "#9c6236", size = 0.8, y = 0.03 },
  { shape = "square", color = "#e8aa64", size = { 0.8, 0.72 }, y = -0.05 },
  { shape = "square", color = "#bd7d45", size = { 0.52, 0.44 }, y = -0.05, stroke = 0.06 },
}
local HOME = {
  { shape = "square", color = "#35866c", size = 0.8, y = 0.03 },
  { shape = "square", color = "#86e0b5", size = { 0.8, 0.72 }, y = -0.05 },
  { shape = "star", color = "#24705a", size = 0.48, y = -0.06 },
}
local MOON = {
  { shape = "circle", color = "#aab4dc", size = 0.74, y = 0.03 },
  { shape = "circle", color = "#fbf6e0", size = { 0.74, 0.7 }, y = -0.02 },
  { shape = "circle", color = "#1b2140", size = { 0.09, 0.14 }, x = -0.14, y = -0.06 },
  { shape = "circle", color = "#1b2140", size = { 0.09, 0.14 }, x = 0.14, y = -0.06 },
  { shape = "arc", color = "#1b2140", size = { 0.22, 0.11 }, y = 0.13, stroke = 0.04 },
}

kind("player", { glyph = "@", traits = { "solid", "controlled", "pushes" }, look = MOON })

kind("box", {
  glyph = "$",
  traits = { "solid", "pushable", "cargo" },
  ---@param box Thing
  look = function(box)
    local goal = box.cell:find("goal")
    return goal and goal.family == box.family and HOME or BOX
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
  elseif not has_objective("goals") or goals == 0 and not solved() then
    return
  elseif boxes == 0 then
    return "the level has no box", "put a $ on the map"
  elseif goals == 0 then
    return "the level has no goal", "put a . on the map"
  elseif boxes < goals or boxes > goals and count("takes_cargo") == 0 then
    warn("the numbers of boxes (" .. boxes .. ") and goals (" .. goals .. ") differ")
  end
end)
