-- Heights. Terraces (' and the higher ") are climbed only by a ramp (R), which leans on the one beside it.
-- What steps off an edge drops, and can stand on a box. Things push only at their own height.
local options = mod("ramps", {
  options = { drop = { default = 9, about = "The greatest height that the player will step down." } },
})

heights("z")
trait("raised")
extend({ "controlled", "pushes", "pushable" }, { traits = "raised", fields = { z = 0 } })
extend("controlled", { layer = 11 })

local TOPS = { [0] = "#3a3444", "#6e625c", "#a3927a", "#d1c2a0" }

---@param level integer
local function shade(level)
  return TOPS[math.max(0, math.min(level, #TOPS))]
end

---@param at Cell
---@return integer
local function ground(at)
  local terrace = at:find("terrace")
  return terrace and terrace.level or 0
end

kind("terrace", {
  glyph = "'",
  fields = { level = 1 },
  layer = -4,
  ---@param terrace Thing
  look = function(terrace)
    local marks = { { shape = "tile", color = shade(terrace.level) } }
    for _, dir in ipairs(DIRS) do
      local beside, depth = terrace.cell:neighbor(dir), dir == DOWN and 0.18 or 0.06
      ---@cast beside Cell
      local ramp = beside:find("ramp")
      if ground(beside) < terrace.level and not (beside:has("wall") or ramp and ramp.dir == dir.back) then
        local size, y = { 1, depth }, depth / 2 - 0.5
        marks[#marks + 1] = { shape = "tile", color = "#10152c99", size = size, y = y, dir = dir }
      end
    end
    return marks
  end,
})
glyph('"', { kind = "terrace", level = 2 })

kind("ramp", {
  glyph = "R",
  layer = -3,
  ---@param ramp Thing
  look = function(ramp)
    local marks, color = {}, shade(ground(ramp.cell) + 1)
    for step, opacity in ipairs({ "ff", "cc", "99", "66" }) do
      local size, y = { 1.1 - step / 10, 0.21 }, step / 4 - 0.645
      marks[step] = { shape = "tile", color = color .. opacity, size = size, y = y, dir = ramp.dir }
    end
    return marks
  end,
})

-- What stands on something else hides it, so a badge gives the height.
---@param thing Thing
decorate("raised", function(thing)
  return thing.z > ground(thing.cell) and {
    { shape = "circle", color = "#10152c", size = 0.34, x = -0.3, y = -0.3 },
    { text = thing.z, color = "#fff", size = 0.22, x = -0.3, y = -0.3 },
  }
end)

on("start", { priority = -20 }, function()
  for _, ramp in ipairs(all("ramp")) do
    for _, dir in ipairs(DIRS) do
      local beside = ramp.cell:step(dir)
      if not ramp.dir and beside and ground(beside) == ground(ramp.cell) + 1 then
        ramp.dir = dir
      end
    end
  end
  for _, thing in ipairs(all("raised")) do
    thing.z = thing.z + ground(thing.cell)
  end
end)

---The height at which something would come to rest in a cell, if let go at the height `z`.
---@param at Cell
---@param z integer
local function footing(at, z)
  local top = ground(at)
  for _, other in ipairs(at:all("raised")) do
    top = other.z < z and math.max(top, other.z + 1) or top
  end
  return top
end

---@param move Move
on("try", { thing = "solid", priority = 5 }, function(move)
  local thing, from, to = move.thing, move.from, move.to
  local own, floor = thing.z, ground(to)
  local z, up, down = own or ground(from), from:find("ramp"), to:find("ramp")
  if up and up.dir == move.start and z == ground(from) then
    z = z + 1
  elseif down and down.dir == move.dir.back and z == floor + 1 then
    z = z - 1
  end
  if z < floor or z > floor and thing.controlled and z - footing(to, z) > options.drop then
    move:veto()
  elseif own and own ~= z then
    move.height = z
  end
end)

-- A body drops until any part of it is held up.
---@param thing Thing
local function settle(thing)
  if thing.z == ground(thing.cell) then
    return
  end
  local body, gap = parts(thing), math.maxinteger
  for _, part in ipairs(body) do
    gap = math.min(gap, part.z and part.z - footing(part.cell, part.z) or 0)
  end
  for _, part in ipairs(gap > 0 and body or {}) do
    part.z = part.z - gap
  end
end

---@param move Move
on("moved", { thing = "raised" }, function(move)
  settle(move.thing)
end)

on("rest", function()
  local things, is_flat = all("raised"), #all_with("raised", "terrace") == 0
  for i = 1, #things do
    if not is_flat or things[i].z ~= 0 then
      settle(things[i])
    end
  end
end)
