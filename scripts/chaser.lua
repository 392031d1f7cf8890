-- A chaser (&) steps towards the nearest player after each move, and the level is lost if it gets there.
-- It goes sideways if that brings it nearer, or else up or down; Action waits a turn.
local options = mod("chaser", {
  options = {
    prey = { default = "controlled", about = "The kind or trait that is chased." },
    upright = { default = false, about = "Whether it tries up and down before sideways." },
    steps = { default = 1, about = "How many steps it takes after each move." },
  },
})

local FOX = {
  { shape = "circle", color = "#10152c59", size = { 0.72, 0.3 }, y = 0.3 },
  { shape = "triangle", color = "#c2432f", size = 0.32, x = -0.22, y = -0.3 },
  { shape = "triangle", color = "#c2432f", size = 0.32, x = 0.22, y = -0.3 },
  { shape = "circle", color = "#c2432f", size = { 0.8, 0.68 }, y = 0.06 },
  { shape = "circle", color = "#ff7d52", size = { 0.8, 0.62 }, y = 0.01 },
  { shape = "arc", color = "#fff3e0", size = { 0.64, 0.24 }, y = 0.2 },
  { color = "#10152c", points = { { -0.27, -0.13 }, { -0.07, -0.02 }, { -0.22, 0.02 } } },
  { color = "#10152c", points = { { 0.27, -0.13 }, { 0.07, -0.02 }, { 0.22, 0.02 } } },
  { shape = "circle", color = "#10152c", size = { 0.14, 0.1 }, y = 0.14 },
}

kind("chaser", { glyph = "&", traits = "solid", look = FOX })

local PREY, FIRST = options.prey, options.upright and UP or LEFT

local function chase()
  approach("chaser", PREY, FIRST)
end

-- The board settles after each `after` hook, so each step sees where the last one led.
local MOST_STEPS = 100
for _ = 1, math.min(options.steps, MOST_STEPS) do
  on("after", chase)
end

on("validate", function()
  if options.steps < 0 or options.steps > MOST_STEPS then
    return "a chaser cannot take " .. options.steps .. " steps", "set chaser.steps to 0 up to " .. MOST_STEPS
  end
end)

on("action", function()
  if count("chaser") > 0 then
    pass()
  end
end)

---@param move Move
on("blocked", { thing = "chaser", by = options.prey }, function(move)
  lose("The chaser caught the " .. move.by.kind)
  sound("eat")
end)
