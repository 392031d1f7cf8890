-- Snake: the body follows the head, and grows by one for each fruit. Eat them all, and do not get stuck.
-- A level numbers the segments by `rank`, from 1 at the neck.

local SKIN, SPOT = "#58b85c", "#3a8f48"

-- A band from the middle of a part to the side on which another lies.
local function link(part, other)
  for _, dir in ipairs(other and DIRS or {}) do
    if part.cell:step(dir) == other.cell then
      return { shape = "square", color = SKIN, size = { 0.56, 0.7 }, y = -0.35, dir = dir }
    end
  end
  return false
end

kind("snake", {
  glyph = "S",
  traits = { "solid", "controlled" },
  fields = { dir = RIGHT },
  leads = "tail",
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
    return { link(head, head.tail[1]), marks }
  end,
})

kind("segment", {
  traits = { "solid" },
  fields = { rank = 1 },
  look = function(segment)
    local head = find("snake")
    return {
      link(segment, head.tail[segment.rank - 1] or head),
      link(segment, head.tail[segment.rank + 1]),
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

on("start", function()
  local tail = all("segment")
  table.sort(tail, function(a, b) return a.rank < b.rank end)
  find("snake").tail = tail
end)

on("moved", { thing = "snake" }, function(move)
  move.thing.dir = move.dir
end)

-- A new segment grows in the cell that the last part has just left.
on("moved", { thing = { "snake", "segment" } }, function(move)
  local head = find("snake")
  local tail, fruit = head.tail, head.cell:find("fruit")
  if fruit and move.thing == (tail[#tail] or head) then
    fruit:remove()
    tail[#tail + 1] = spawn("segment", move.from, { rank = #tail + 1 })
    head.tail = tail
    sound("eat")
  end
end)

on("lose", function()
  for _, dir in ipairs(DIRS) do
    if count("fruit") == 0 or find("snake"):can(dir) then
      return
    end
  end
  return "The snake is stuck."
end)

-- Seeded sounds in place of the built-in ones, and one for undo.
sound_on("step", "blip", 3)
sound_on("eat", "pickup", 2)
sound_on("bump", "hurt", 1)
sound_on("undo", "jump", 1)

objective("fed", { clear = "fruit" })

counter("Length", function()
  return count("segment") + 1
end)
