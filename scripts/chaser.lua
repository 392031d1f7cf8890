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

---@param from Cell
local function distance(from)
  local least = math.huge
  for _, prey in ipairs(all(options.prey)) do
    least = math.min(least, math.abs(prey.x - from.x) + math.abs(prey.y - from.y))
  end
  return least
end

---@param chaser Thing
---@param dir Dir
local function gains(chaser, dir)
  local to = chaser.cell:step(dir)
  return to ~= nil and distance(to) < distance(chaser.cell) and (to:has(options.prey) or chaser:can(dir))
end

-- Torn between two opposite ways, it takes neither: so a mirrored level plays mirrored.
local function chase()
  for _, chaser in ipairs(all("chaser")) do
    for _, axis in ipairs(AXES) do
      local one, other = gains(chaser, axis[1]), gains(chaser, axis[2])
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
