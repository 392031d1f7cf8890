-- Each island is a world. Step onto its disc to go on with it.
-- The dots round the disc are its levels. Bridges appear as you win.
mod("atlas", { needs = "hub" })

local draw, islands = require("atlas.draw"), require("atlas.islands")
local constellations = require("atlas.constellations")
local oval, box, bar = draw.oval, draw.box, draw.bar

local NIGHT, DIM, GOLD, PLANK = "#141833", "#7c86a8", "#ffd24d", "#d9a066"
local BEACON, STEEL = "#fff04a", "#a3acd0"
---The order in which worlds are suggested. The extras come only after the story.
local STORY = { "pushing", "ice", "edible", "borderless", "tilt", "portals", "lasers", "gravity", "echo",
  "snow", "moon", "starlines" }
local EXTRAS = { "workshop", "tour" }
---The worlds whose fourth levels open the moon. Each has a lamp there.
local LAMPS = { "edible", "lasers", "gravity", "echo", "snow" }

-- The walls are the sky and the scenery. Only paths and bridges can be walked on.
extend({ "floor", "wall" }, { traits = "hidden" })
trait("way")

---The ids of a world's levels are its name with a number.
---@param world Thing
---@param number integer
local function id(world, number)
  return world.name .. "-" .. number
end

---The first level that is open and unsolved.
---@param world Thing
---@return string?
local function next_level(world)
  for number = 1, world.levels do
    if is_open(id(world, number)) and not is_solved(id(world, number)) then
      return id(world, number)
    end
  end
end

---@param world Thing
local function is_finished(world)
  return world.wins == world.levels
end

---@param world Thing
---@return Marks
local function entrance(world)
  if not world.is_open then
    return {
      oval(NIGHT, 0, 0, 0.98),
      oval(STEEL, 0, -0.14, 0.36, 0.46, 0.07),
      box(STEEL, 0, 0.1, 0.56, 0.42),
      { text = world.sign, color = NIGHT, size = { 0.38, 0.26 }, y = 0.1 },
    }
  elseif is_finished(world) then
    return {
      oval(NIGHT, 0, 0.02, 1.06),
      oval("#c98a1c", 0, 0.03, 0.92),
      oval(GOLD, 0, -0.02, 0.92, 0.86),
      draw.star("#7a4a08", 0, -0.03, 0.56),
    }
  end
  local marks = {
    oval(world.color, 0, 0, 1.22),
    oval(NIGHT, 0, 0, 1.12),
    oval(world.color, 0, 0, 0.68),
    { text = world.sign, color = NIGHT, size = { 0.44, 0.36 } },
  }
  for number = 1, world.levels do
    local turned, solved = 2 * math.pi * (number - 1) / world.levels, is_solved(id(world, number))
    local size = solved and math.min(0.16, 2.4 / world.levels) or 0.07
    marks[#marks + 1] = oval(solved and GOLD or DIM, 0.45 * math.sin(turned), -0.45 * math.cos(turned), size)
  end
  return marks
end

---A ring that spreads from the suggested world.
local HALO = oval("#ffffff", 0, 0, 1.46, 1.46, 0.08)
HALO.idle = { {}, { size = 1.6, color = "#ffffffc0" }, { size = 1.74, color = "#ffffff70" }, { size = 1.32 } }

local ARROW = {
  { 0, 0.5 }, { -0.5, -0.05 }, { -0.2, -0.05 }, { -0.2, -0.45 }, { 0.2, -0.45 }, { 0.2, -0.05 },
  { 0.5, -0.05 },
}

---A pointer that bobs over the suggested world.
---@return Marks
local function pointer()
  local marks = {}
  for at, color in ipairs({ BEACON, NIGHT }) do
    marks[at] = {
      points = ARROW, color = color, y = -1.15, size = 1, stroke = at == 2 and 0.08 or nil, overflow = true,
      idle = { {}, { y = -1.21 }, { y = -1.27 }, { y = -1.21 } },
    }
  end
  return marks
end

kind("world", {
  traits = "way",
  layer = 2,
  fields = { name = "", levels = 0, title = "", color = "#ffffff", sign = "", text = "", wins = 0 },
  ---@param world Thing
  look = function(world)
    if world.is_suggested then
      return { HALO, entrance(world), pointer() }
    end
    return entrance(world)
  end,
})

---@param floor Cell
decorate("floor", function(floor)
  local world = floor:find("world")
  if not world then
    return false
  end
  local island = islands[world.name]()
  local marks = { world.is_open and island or draw.dim(island) }
  for at, color in ipairs(world.lamps or {}) do
    local angle = (at - 3) * 0.55
    local x, y = 1.7 * math.sin(angle), -0.1 - 1.7 * math.cos(angle)
    local light = color ~= "" and draw.sparkle(color, x, y, 0.62)
    marks[#marks + 1] = { oval(DIM, x, y, 0.5), oval(NIGHT, x, y, 0.42), light }
  end
  return marks
end)

---@param path Thing
---@return Marks
local function stone(path, x, y, size)
  if not path.is_built then
    return oval("#10152c40", x, y, size, size * 0.8)
  end
  return { oval("#5c3a24", x, y + 0.03, size + 0.05, size * 0.8 + 0.1), oval(PLANK, x, y, size, size * 0.8) }
end

kind("path", {
  traits = "way",
  ---@param path Thing
  look = function(path)
    local marks = { stone(path, 0, 0, 0.44) }
    for _, dir in ipairs(path.joins or {}) do
      marks[#marks + 1] = stone(path, dir.x * 0.5, dir.y * 0.5, 0.26)
    end
    return marks
  end,
})

kind("bridge", {
  traits = "way",
  layer = 1,
  fields = { dir = UP },
  ---@param bridge Thing
  look = function(bridge)
    local marks
    if bridge.is_built then
      marks = { bar("#5c3a24", 0, 0, 0.6, 1) }
      for y = -0.375, 0.4, 0.25 do
        marks[#marks + 1] = box(PLANK, 0, y, 0.72, 0.2)
      end
      marks[#marks + 1] = bar("#8a5630", -0.33, 0, 0.07, 1)
      marks[#marks + 1] = bar("#8a5630", 0.33, 0, 0.07, 1)
    else
      marks = { oval(DIM, 0, -0.25, 0.12), oval(DIM, 0, 0.25, 0.12) }
    end
    for _, mark in ipairs(marks) do
      mark.dir = bridge.dir
    end
    return marks
  end,
})

kind("constellation", {
  fields = { name = "" },
  ---@param constellation Thing
  look = function(constellation)
    local color, lines, stars = constellation.color, {}, {}
    for _, stroke in ipairs(color and constellations[constellation.name] or {}) do
      local points = {}
      for at, number in ipairs(stroke) do
        points[at] = number * 0.07
      end
      lines[#lines + 1] = draw.line(draw.mix(color, "#5560a0", 0.55), 0.04, table.unpack(points))
      for at = 1, #points, 2 do
        local x, y = points[at], points[at + 1]
        stars[#stars + 1] = { draw.sparkle("#5560a0", x, y, 0.34), draw.sparkle(color, x, y, 0.26) }
      end
    end
    return { lines, stars }
  end,
})

-- An outline sets the player off from pale ground, and an arrow shows the way to the suggested world.
---@param player Thing
decorate("player", function(player)
  local way = player.cell:find("way")
  local dir = way and way.onward
  return {
    oval(NIGHT, 0, 0, 0.9, 0.9, 0.08),
    dir and { shape = "triangle", dir = dir, color = NIGHT, y = -0.71, size = { 0.6, 0.44 },
      overflow = true },
    dir and { shape = "triangle", dir = dir, color = BEACON, y = -0.68, size = { 0.42, 0.3 },
      overflow = true },
  }
end)

---Every way, nearest first, and for each the direction of a step back towards the first.
---@param first Thing
---@return Thing[], table<Thing, Dir>
local function spread(first)
  local ways, back = { first }, {}
  for _, way in ipairs(ways) do
    for _, dir in ipairs(DIRS) do
      local other = way.cell:neighbor(dir):find("way")
      if other and other ~= first and not back[other] then
        ways[#ways + 1], back[other] = other, dir.back
      end
    end
  end
  return ways, back
end

---Builds the way from the start to each open world. Any other bridge names what opens the nearest world
---beyond it.
local function build_ways()
  local ways, back = spread(find("player").cell:find("way"))
  for at = #ways, 2, -1 do
    local way, dir = ways[at], back[ways[at]]
    local before = way.cell:neighbor(dir):find("way")
    way.is_built = way.is_built or way.is_open
    before.is_built = before.is_built or way.is_built
    if not before:is("world") then
      before.text = way.text
    end
    if way:is("bridge") then
      way.dir, way.solid = dir, not way.is_built
    end
  end
  for _, path in ipairs(all("path")) do
    local joins = {}
    for _, dir in ipairs(DIRS) do
      -- Of two paths, only one draws the stone between them.
      local other = path.cell:neighbor(dir):find("way")
      if other and (dir == RIGHT or dir == DOWN or not other:is("path")) then
        joins[#joins + 1] = dir
      end
    end
    path.joins = joins
  end
end

---The first of some worlds that has not been begun, or else the first with a level to play.
---@param names string[]
---@return Thing?
local function suggestion(names)
  local begun
  for _, name in ipairs(names) do
    local world = find("world", { name = name })
    if next_level(world) and world.wins == 0 then
      return world
    end
    begun = begun or next_level(world) and world
  end
  return begun
end

-- Progress cannot change during play, so it is put in fields once. Each look then reads only its own cell,
-- and is cached.
on("start", function()
  for _, world in ipairs(all("world")) do
    for number = 1, world.levels do
      world.is_open = world.is_open or is_open(id(world, number))
      world.wins = world.wins + (is_solved(id(world, number)) and 1 or 0)
    end
  end
  for _, constellation in ipairs(all("constellation")) do
    local world = find("world", { name = constellation.name })
    constellation.color = is_finished(world) and world.color or nil
  end
  local lamps = {}
  for at, name in ipairs(LAMPS) do
    local world = find("world", { name = name })
    lamps[at] = is_solved(id(world, 4)) and world.color or ""
  end
  find("world", { name = "moon" }).lamps = lamps
  build_ways()

  local suggested = suggestion(STORY) or suggestion(EXTRAS)
  if suggested then
    suggested.is_suggested = true
    local ways, back = spread(suggested)
    for _, way in ipairs(ways) do
      way.onward = back[way]
    end
  end
end)

-- A finished world is entered again only by the action key.
on("moved", { thing = "player", onto = "world" }, function(move)
  local level = next_level(move.to:find("world"))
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

on("blocked", { thing = "player", by = "bridge" }, function(move)
  message(move.by.text)
end)

caption(function()
  local player = find("player")
  for _, world in ipairs(all("world")) do
    if world.is_open and math.max(math.abs(world.x - player.x), math.abs(world.y - player.y)) <= 1 then
      return world.title
    end
  end
end)
