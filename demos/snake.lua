-- Snake: the body follows the head, and grows by one for each fruit. Eat them all, and do not get stuck.
-- Segments are linked by `rank`, which counts from 1 at the neck. Each faces the one ahead of it.

local SKIN, SPOT = "#58b85c", "#3a8f48"

local function behind(part)
  local rank = part:is("snake") and 1 or part.rank + 1
  for _, segment in ipairs(all("segment")) do
    if segment.rank == rank then
      return segment
    end
  end
end

-- A band from the middle of a cell to its edge.
local function link(dir)
  return { shape = "square", color = SKIN, size = { 0.56, 0.7 }, y = -0.35, dir = dir }
end

local function link_back(part)
  local follower = behind(part)
  return follower and link(follower.dir.back) or false
end

kind("snake", {
  glyph = "S",
  traits = { "solid", "controlled" },
  fields = { dir = RIGHT },
  layer = 11,
  look = function(head)
    local marks = {
      { shape = "square", color = "#ff6b81", size = { 0.08, 0.2 }, y = -0.45 },
      { shape = "circle", color = SKIN, size = 0.84 },
      { shape = "circle", color = "white", size = 0.26, x = -0.18, y = -0.12 },
      { shape = "circle", color = "white", size = 0.26, x = 0.18, y = -0.12 },
      { shape = "circle", color = "black", size = 0.13, x = -0.18, y = -0.16 },
      { shape = "circle", color = "black", size = 0.13, x = 0.18, y = -0.16 },
    }
    for _, mark in ipairs(marks) do
      mark.dir = head.dir
    end
    return { link_back(head), marks }
  end,
})

kind("segment", {
  traits = { "solid" },
  fields = { rank = 1, dir = RIGHT },
  look = function(segment)
    return {
      link(segment.dir),
      link_back(segment),
      { shape = "circle", color = SKIN, size = 0.68 },
      { shape = "diamond", color = SPOT, size = 0.34 },
    }
  end,
})

kind("fruit", {
  glyph = "f",
  look = {
    { shape = "circle", color = "#e5484d", size = 0.56, y = 0.04 },
    { shape = "diamond", color = SKIN, size = 0.22, x = 0.08, y = -0.27 },
  },
})

-- The whole snake moves in one beat, so the head may enter the cell that the tail leaves.
on("try", { thing = { "snake", "segment" } }, function(move)
  local follower = behind(move.thing)
  if follower then
    move:need(follower, follower.dir)
  end
end)

on("moved", { thing = "snake" }, function(move)
  local head = move.thing
  local part, dir, vacated = behind(head), move.dir, move.from
  head.dir = dir
  while part do
    part.dir, dir = dir, part.dir
    part, vacated = behind(part), part.cell:neighbor(dir.back)
  end
  local fruit = move.to:find("fruit")
  if fruit then
    fruit:remove()
    spawn("segment", vacated, { rank = count("segment") + 1, dir = dir })
    sound("eat")
  end
end)

on("lose", function()
  for _, dir in ipairs(DIRS) do
    if count("fruit") == 0 or all("snake")[1]:can(dir) then
      return
    end
  end
  return "The snake is stuck."
end)

objective("fed", { clear = "fruit" })

counter("Length", function()
  return count("segment") + 1
end)
