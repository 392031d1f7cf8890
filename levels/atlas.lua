-- Worlds on the map. Step onto one to go on with it. The dots round it are its levels.
mod("atlas", { needs = "hub" })

local NIGHT, DIM = "#141833", "#7c86a8"

---The ids of a world's levels are its name with a number.
---@param world Thing
---@param number integer
local function id(world, number)
  return world.name .. "-" .. number
end

---The first level that is open and unsolved, and whether any is open.
---@param world Thing
---@return string?, boolean
local function next_level(world)
  local is_reached = false
  for number = 1, world.levels do
    local level = id(world, number)
    if is_open(level) and not is_solved(level) then
      return level, true
    end
    is_reached = is_reached or is_open(level)
  end
  return nil, is_reached
end

-- Here and there, a star in the floor.
---@param floor Cell
decorate("floor", function(floor)
  local hash = (floor.x * 7 + floor.y * 13 + floor.x * floor.y) % 11
  local x, y = (hash % 3 - 1) * 0.25, (hash % 2 - 0.5) * 0.5
  return hash < 6 and not floor:has("wall") and {
    shape = "star", color = "#ffffff40", size = 0.08 + hash * 0.02, x = x, y = y,
  }
end)

kind("world", {
  fields = { name = "", levels = 0, title = "", color = "white", sign = "" },
  ---@param world Thing
  look = function(world)
    local _, is_reached = next_level(world)
    if not is_reached then
      return {
        { shape = "circle", color = NIGHT, size = 0.62 },
        { shape = "circle", color = DIM, size = { 0.18, 0.24 }, y = -0.06, stroke = 0.04 },
        { shape = "square", color = DIM, size = { 0.28, 0.2 }, y = 0.06 },
      }
    end
    local marks = {
      { shape = "circle", color = NIGHT, size = 1 },
      { shape = "circle", color = world.color, size = 0.62 },
      { shape = "arc", color = "#00000026", size = { 0.6, 0.26 }, y = 0.18 },
      { text = world.sign, color = NIGHT, size = { 0.36, 0.28 } },
    }
    for number = 1, world.levels do
      local turned, solved = 2 * math.pi * (number - 1) / world.levels, is_solved(id(world, number))
      marks[#marks + 1] = {
        shape = "circle",
        color = solved and world.color or DIM,
        size = solved and math.min(0.13, 2 / world.levels) or 0.05,
        x = 0.41 * math.sin(turned),
        y = -0.41 * math.cos(turned),
      }
    end
    return marks
  end,
})

-- A finished world can be walked over. The action key enters it again.
on("moved", { thing = "player", onto = "world" }, function(move)
  local level = next_level(move.to:all("world")[1])
  if level then
    enter(level)
  end
end)

on("action", function()
  local world = find("player").cell:find("world")
  if world then
    enter(next_level(world) or id(world, 1))
  end
end)

caption(function()
  local player = find("player")
  for _, world in ipairs(all("world")) do
    local is_near = math.max(math.abs(world.x - player.x), math.abs(world.y - player.y)) <= 1
    if is_near and select(2, next_level(world)) then
      return world.title
    end
  end
end)
