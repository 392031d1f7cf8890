-- A chaser (&) steps towards the nearest player after each move, and the level is lost if it gets there.
-- It goes sideways if that brings it nearer, or else up or down; the action key waits a turn.
local options = mod("chaser", {
  options = {
    prey = { default = "controlled", about = "The kind or trait that is chased." },
    upright = { default = false, about = "Whether it tries up and down before sideways." },
    steps = { default = 1, about = "How many steps it takes after each move." },
  },
})

kind("chaser", { glyph = "&", traits = "solid", look = {
  { color = "#e8587a", points = { { -0.36, -0.42 }, { -0.14, -0.24 }, { 0.14, -0.24 }, { 0.36, -0.42 },
    { 0.4, 0.1 }, { 0, 0.42 }, { -0.4, 0.1 } } },
  { color = "#fff3c4", points = { { -0.28, -0.1 }, { -0.06, 0.04 }, { -0.24, 0.08 } } },
  { color = "#fff3c4", points = { { 0.28, -0.1 }, { 0.06, 0.04 }, { 0.24, 0.08 } } },
  { shape = "diamond", color = "#10152c", size = 0.14, y = 0.25 },
} })

local SIDEWAYS, UPRIGHT = { LEFT, RIGHT }, { UP, DOWN }
local AXES = options.upright and { UPRIGHT, SIDEWAYS } or { SIDEWAYS, UPRIGHT }

local abs = math.abs

---@param from Cell
---@param prey Thing[]
local function distance(from, prey)
  local x, y, least = from.x, from.y, math.huge
  for i = 1, #prey do
    local far = abs(prey[i].x - x) + abs(prey[i].y - y)
    least = far < least and far or least
  end
  return least
end

-- Torn between two opposite ways, it takes neither: so a mirrored level plays mirrored.
local function chase()
  local prey = all(options.prey)
  for _, chaser in ipairs(all("chaser")) do
    local here = chaser.cell
    local now = distance(here, prey)
    ---@param dir Dir
    local function gains(dir)
      local to = here:step(dir)
      return to ~= nil and distance(to, prey) < now and (to:has(options.prey) or chaser:can(dir))
    end
    for _, axis in ipairs(AXES) do
      local one, other = gains(axis[1]), gains(axis[2])
      if one ~= other then
        chaser:go(one and axis[1] or axis[2])
        break
      end
    end
  end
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
