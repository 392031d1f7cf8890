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
local INK, GAZE = "#1b2140", 0.07
local MOON = {
  { shape = "circle", color = "#10152c59", size = { 0.72, 0.3 }, y = 0.3 },
  { shape = "circle", color = "#b9bfe0", size = 0.76, y = 0.02 },
  { shape = "circle", color = "#fbf6e0", size = { 0.76, 0.71 }, y = -0.03, walk = { { y = -0.06 }, {} } },
  { shape = "circle", color = "#e6dfc4", size = 0.13, x = -0.17, y = -0.24, lean = -0.03 },
  { shape = "arc", color = INK, size = { 0.2, 0.1 }, y = 0.13, stroke = 0.04, lean = GAZE, when = "calm" },
  { shape = "square", color = INK, size = { 0.14, 0.05 }, y = 0.14, lean = 0.11, when = "pushing" },
  { shape = "arc", color = INK, size = { 0.3, 0.17 }, y = 0.15, when = "won" },
  { shape = "circle", color = INK, size = { 0.13, 0.16 }, y = 0.17, when = "lost" },
}
for _, x in ipairs({ -0.14, 0.14 }) do
  local blink = { { seconds = 2.4 }, { size = { 0.13, 0.03 }, seconds = 0.12 } }
  table.insert(MOON, {
    { shape = "circle", color = "#ffb3b380", size = { 0.13, 0.08 }, x = x * 1.55, y = 0.07, lean = 0.04 },
    {
      shape = "circle", color = INK, size = { 0.09, 0.14 }, x = x, y = -0.05,
      lean = GAZE, when = "calm", idle = blink,
    },
    { shape = "circle", color = INK, size = { 0.13, 0.07 }, x = x, y = -0.04, lean = 0.11, when = "pushing" },
    {
      shape = "arc", color = INK, size = { 0.16, 0.1 }, x = x, y = 0.07,
      stroke = 0.04, dir = DOWN, when = "won",
    },
    { shape = "cross", color = INK, size = 0.15, x = x, y = -0.06, when = "lost" },
  })
end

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
