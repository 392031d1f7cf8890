-- Lasers (L) and pushable mirrors (/ and \). To end a move in a beam loses the level.
-- Anything solid stops a beam. The field `dir` aims a laser.
local options = mod("lasers", {
  options = { burns = { default = { "controlled" }, about = "The kinds or traits that a beam harms." } },
})

---@param laser Thing
kind("laser", { glyph = "L", traits = "solid", fields = { dir = RIGHT }, look = function(laser)
  return {
    { shape = "square", color = "#aab4dc", size = { 0.26, 0.4 }, y = -0.28, dir = laser.dir },
    { shape = "circle", color = "#10152c", size = 0.74, y = 0.04 },
    { shape = "circle", color = "#aab4dc", size = { 0.74, 0.7 }, y = -0.02 },
    { shape = "circle", color = "#10152c", size = 0.5, y = -0.02 },
    { shape = "triangle", color = "#ff6f87", size = 0.28, y = -0.04, dir = laser.dir },
  }
end })

local PANE = { { -0.35, 0.24 }, { 0.24, -0.35 }, { 0.35, -0.24 }, { -0.24, 0.35 } }

---@param mirror Thing
kind("mirror", { glyph = "/", traits = { "solid", "pushable" }, look = function(mirror)
  return {
    { shape = "square", color = "#24405e", size = 0.84, y = 0.03 },
    { shape = "square", color = "#4f84b8", size = { 0.84, 0.78 }, y = -0.03 },
    { points = PANE, color = "#e2f6ff", dir = mirror.flipped and RIGHT or UP },
  }
end })
glyph("\\", { kind = "mirror", flipped = true })

-- A beam is drawn in halves, each from the middle of a cell to one of its sides.
trait("in_beam")
for _, dir in ipairs(DIRS) do
  trait("beam_" .. dir.name)
  decorate("beam_" .. dir.name, {
    { shape = "tile", size = { 0.22, 0.5 }, y = -0.25, color = "#ff3d66", dir = dir },
    { shape = "circle", size = 0.08, color = "#ffc2cd" },
    { shape = "tile", size = { 0.08, 0.5 }, y = -0.25, color = "#ffc2cd", dir = dir },
  })
end

on("derive", { priority = -10 }, function() -- Late, when it is settled what is solid.
  local seen = { [UP] = {}, [RIGHT] = {}, [DOWN] = {}, [LEFT] = {} }
  for _, laser in ipairs(all("laser")) do
    local at, dir = laser.cell, laser.dir
    while not seen[dir][at] do
      seen[dir][at] = true
      grant(at, "beam_" .. dir.name)
      local ahead, facing = at:step(dir)
      if not ahead or ahead:has("outside") then
        break
      end
      at, dir = ahead, facing
      grant(at, "in_beam")
      grant(at, "beam_" .. dir.back.name)
      local mirror = at:find("mirror")
      if mirror then
        dir = (dir.x == 0) == not mirror.flipped and dir.right or dir.left
      elseif at:has("solid") then
        break
      end
    end
  end
end)

on("lose", function()
  for _, thing in ipairs(all(options.burns)) do
    if thing.cell:has("in_beam") then
      return "The " .. thing.kind .. " was caught in a beam"
    end
  end
end)
