-- Snowballs (j, J, Q, from small to large) grow as they roll over snow (,), and climb onto larger ones.
-- A push knocks the top one off a stack. Build as many stacks of all the sizes as there are balls for.
local options = mod("balls", {
  options = { sizes = { default = 3, about = "How large a ball grows, and how tall a stack must be." } },
})

heights("z")

kind("snow", { glyph = ",", layer = -1, look = {
  { shape = "tile", color = "#aebbe0" },
  { sprite = ".#..... .....#. ....... ..#.... ......# #...#..", color = "#f4f8ff", size = 0.7 },
} })

---The balls in a cell, from the bottom up.
---@param at Cell
---@return Thing[]
local function stack(at)
  local balls = at:all("ball")
  if #balls > 1 then
    table.sort(balls, function(one, other)
      return one.z < other.z
    end)
  end
  return balls
end

kind("ball", {
  glyph = "j",
  traits = { "solid", "pushable" },
  fields = { size = 1, z = 0 },
  ---@param ball Thing
  look = function(ball)
    local balls, size = stack(ball.cell), 0.18 + 0.7 * math.min(ball.size / math.max(options.sizes, 1), 1)
    local y = 0
    if #balls > 1 then
      size = size * 0.78
      y = (0.5 - size / 2) * (1 - 2 * (ball.z - balls[1].z) / (balls[#balls].z - balls[1].z))
    end
    return {
      { shape = "circle", color = "#3d4a80", size = size + 0.06, y = y * 0.9 },
      { shape = "circle", color = "#c3d3f5", size = size, y = y * 0.9 },
      { shape = "circle", color = "#fff", size = size * 0.8, x = -size * 0.06, y = y * 0.9 - size * 0.06 },
    }
  end,
})
glyph("J", { kind = "ball", size = 2 })
glyph("Q", { kind = "ball", size = 3 })

-- A stack stands fast, but for a top that is knocked off. A ball that only slides climbs nothing.
---@param move Move
on("try", { thing = "ball" }, function(move)
  local here, there = stack(move.from), stack(move.to)
  local top = there[#there]
  if #here > 1 and move.cause ~= "go" then
    move:veto()
  elseif top and top.size > move.thing.size and move.cause ~= "slide" then
    move.height = top.z + 1
  elseif #here > 1 then
    move.height = here[1].z
  end
end)

---@param move Move
on("blocked", { thing = "pushes", by = "ball" }, function(move)
  local balls = stack(move.to)
  if #balls > 1 and move.cause == "go" and not move.thing:is("ball") then
    balls[#balls]:go(move.dir)
  end
end)

---@param move Move
on("moved", { thing = "ball", onto = "snow" }, function(move)
  for _, snow in ipairs(move.to:all("snow")) do
    snow:remove()
    move.thing.size = move.thing.size + (move.thing.size < options.sizes and 1 or 0)
  end
end)

on("start", function()
  vars.stacks = count("ball") > 0 and count("ball") // options.sizes or nil
end)

objective("stacked", { test = function()
  local sizes, total = options.sizes, count("ball")
  local needed = (vars.stacks or total) * sizes
  if needed <= 0 then
    return true
  end
  local balls, spare = all("ball"), total - needed
  for i = 1, total do
    spare = spare - (#balls[i].cell:all("ball") < sizes and 1 or 0)
    if spare < 0 then
      break
    end
  end
  return spare >= 0
end })

on("validate", function()
  if options.sizes < 2 then
    return "a stack needs at least two sizes of ball", "set balls.sizes to 2 or more"
  end
end)
