-- Sleepwalkers go straight on with each tick of the clock, and turn right when something is in their way.
-- Steer each to a bed, and none into the water. A box fills water in. You cannot cross creaky boards.
mod("sleepwalk", { needs = "sokoban" })

local GOWN, SKIN, INK = "#b79cff", "#ffd9b3", "#1b2140"

local BED = {
  { shape = "square", color = "#7a4a2b", size = { 0.74, 0.92 } },
  { shape = "square", color = "#f4f1ff", size = { 0.62, 0.8 } },
  { shape = "square", color = "#e5648a", size = { 0.62, 0.46 }, y = 0.17 },
}

-- A face with closed eyes, at a height in its cell.
local function face(y)
  return {
    { shape = "circle", color = SKIN, size = 0.42, y = y },
    { shape = "arc", color = INK, size = { 0.11, 0.06 }, x = -0.09, y = y, stroke = 0.03 },
    { shape = "arc", color = INK, size = { 0.11, 0.06 }, x = 0.09, y = y, stroke = 0.03 },
  }
end

kind("sleeper", {
  glyph = "s",
  traits = "solid",
  fields = { dir = RIGHT },
  look = function(sleeper)
    local marks = {}
    for _, x in ipairs({ -0.2, 0.2 }) do
      table.insert(marks, {
        { shape = "square", color = GOWN, size = { 0.15, 0.36 }, x = x, y = -0.22, dir = sleeper.dir },
        { shape = "circle", color = SKIN, size = 0.16, x = x, y = -0.41, dir = sleeper.dir },
      })
    end
    return { marks, { shape = "circle", color = GOWN, size = 0.6 }, face(0) }
  end,
})

kind("bed", {
  glyph = "b",
  look = function(bed)
    return { BED, bed.solid and face(-0.18) }
  end,
})

kind("water", {
  glyph = "~",
  look = {
    { shape = "tile", color = "#2563a8" },
    { shape = "arc", color = "#8cc4f5", size = { 0.3, 0.1 }, x = -0.14, y = -0.12, stroke = 0.04 },
    { shape = "arc", color = "#8cc4f5", size = { 0.3, 0.1 }, x = 0.14, y = 0.18, stroke = 0.04 },
  },
})

kind("raft", {
  look = { { shape = "tile", color = "#2563a8" }, { shape = "square", color = "#9c6236", size = 0.88 } },
})

kind("boards", {
  glyph = ",",
  look = {
    { shape = "tile", color = "#3d2f33" },
    { shape = "square", color = "#5c4640", size = { 0.96, 0.44 }, y = -0.25 },
    { shape = "square", color = "#54403c", size = { 0.96, 0.44 }, y = 0.25 },
  },
})

tick(0.4)

on("tick", function()
  for _, sleeper in ipairs(all("sleeper")) do
    sleeper:go(sleeper.dir)
  end
end)

on("blocked", { thing = "sleeper" }, function(move)
  move.thing.dir = move.dir.right
end)

on("moved", { thing = "sleeper", onto = "bed" }, function(move)
  move.thing:remove()
  move.to:find("bed").solid = true
  sound("unlock")
end)

on("moved", { thing = "sleeper", onto = "water" }, function()
  sound("fall")
  lose("A rude awakening.")
end)

on("moved", { thing = "box", onto = "water" }, function(move)
  move.thing:remove()
  move.to:find("water"):remove()
  spawn("raft", move.to)
  sound("fall")
end)

on("try", { thing = "player", onto = { "water", "boards" } }, function(move)
  move:veto()
end)

objective("asleep", { clear = "sleeper", replaces = "goals" })
