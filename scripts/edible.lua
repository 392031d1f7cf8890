-- Edible goals. A box or a piece eats each goal that it starts on, stops on or passes over.
-- Eat them all to win.
local options = mod("edible", {
  needs = "goals",
  options = { eaters = { default = { "cargo" }, about = "The kinds or traits that eat." } },
})

extend("goal", { look = {
  { shape = "circle", color = "#ff6f87", size = { 0.5, 0.46 }, y = 0.06 },
  { shape = "circle", color = "#ffffff99", size = 0.1, x = -0.1, y = -0.02 },
  { shape = "arc", color = "#86e0b5", size = { 0.26, 0.13 }, x = 0.1, y = -0.18 },
} })

decorate(options.eaters, {
  { shape = "circle", color = "#10152c", size = { 0.08, 0.12 }, x = -0.18, y = -0.15 },
  { shape = "circle", color = "#10152c", size = { 0.08, 0.12 }, x = 0.18, y = -0.15 },
  { shape = "arc", color = "#10152c", size = { 0.26, 0.1 }, y = 0.21 },
})

---@param cell Cell
local function eat(cell)
  for _, goal in ipairs(cell:all("goal")) do
    goal:remove()
  end
end

on("start", { priority = -10 }, function()
  for _, eater in ipairs(all(options.eaters)) do
    eat(eater.cell)
  end
end)

-- Early, so that a goal is eaten before anything else in its cell can remove the eater.
---@param move Move
on("moved", { thing = options.eaters, onto = "goal", priority = 10 }, function(move)
  eat(move.to)
  sound("eat")
end)

objective("eaten", { clear = "goal", replaces = "goals" })
