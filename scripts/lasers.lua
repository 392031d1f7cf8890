-- Lasers (L) and pushable mirrors (/ and \). To end a move in a beam loses the level.
-- Anything solid stops a beam, and the field `dir` aims a laser.
local options = mod("lasers", {
  options = { burns = { default = { "controlled" }, about = "The kinds or traits that a beam harms." } },
})

---@param laser Thing
kind("laser", { glyph = "L", traits = "solid", fields = { dir = RIGHT }, look = function(laser)
  return {
    { shape = "square", color = "#aab4dc", size = { 0.26, 0.4 }, y = -0.28, dir = laser.dir },
    { shape = "circle", color = "#59639a", size = 0.74 },
    { shape = "triangle", color = "#ff6f87", size = 0.38, y = -0.04, dir = laser.dir },
  }
end })

local PANE = { { -0.39, 0.29 }, { 0.29, -0.39 }, { 0.39, -0.29 }, { -0.29, 0.39 } }

---@param mirror Thing
kind("mirror", { glyph = "/", traits = { "solid", "pushable" }, look = function(mirror)
  return {
    { shape = "square", color = "#7cc8f533", size = 0.84 },
    { shape = "square", color = "#6f9cc9", size = 0.84, stroke = 0.04 },
    { points = PANE, color = "#e2f6ff", dir = mirror.flipped and RIGHT or UP },
  }
end })
glyph("\\", { kind = "mirror", flipped = true })

-- A beam is drawn in halves, each from the middle of a cell to one of its sides.
trait("in_beam")
for _, dir in ipairs(DIRS) do
  trait("beam_" .. dir.name)
  decorate("beam_" .. dir.name, {
    { shape = "square", size = { 0.2, 0.5 }, y = -0.25, color = "#ff3d6666", dir = dir },
    { shape = "square", size = { 0.06, 0.5 }, y = -0.25, color = "#ffc2cd", dir = dir },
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
