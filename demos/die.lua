-- A rolling die: each step tips it over an edge. It must stop on the pad with the pad's number on top.
-- It remembers three faces; opposite faces add up to seven.

local INK = "#262b36"
local PIPS = { "5", "37", "357", "1379", "13579", "134679" } -- places on a 3 by 3 grid, row by row

local function pips(face, color)
  local marks = {}
  for place in PIPS[face]:gmatch(".") do
    local x, y = (place - 1) % 3 - 1, (place - 1) // 3 - 1
    marks[#marks + 1] = { shape = "circle", color = color, size = 0.12, x = x * 0.15, y = y * 0.15 }
  end
  return marks
end

local function side(face, dir)
  return { text = face, color = INK, size = 0.13, x = dir.x * 0.37, y = dir.y * 0.37 }
end

kind("die", {
  glyph = "D",
  traits = { "solid", "controlled" },
  fields = { top = 1, north = 2, east = 3 },
  look = function(die)
    return {
      { shape = "square", color = "#c4bfb2", size = 0.94 },
      { shape = "square", color = "#fffaf0", size = 0.58 },
      pips(die.top, INK),
      side(die.north, UP), side(7 - die.north, DOWN), side(die.east, RIGHT), side(7 - die.east, LEFT),
    }
  end,
})

kind("pad", {
  glyph = "P",
  fields = { face = 6 },
  look = function(pad)
    return { { shape = "square", color = "gold", size = 0.7, stroke = 0.06 }, pips(pad.face, "gold") }
  end,
})

on("moved", { thing = "die" }, function(move)
  local die = move.thing
  if move.start == UP then
    die.top, die.north = 7 - die.north, die.top
  elseif move.start == DOWN then
    die.top, die.north = die.north, 7 - die.top
  elseif move.start == RIGHT then
    die.top, die.east = 7 - die.east, die.top
  else
    die.top, die.east = die.east, 7 - die.top
  end
end)

objective("rolled", {
  test = function()
    for _, pad in ipairs(all("pad")) do
      local die = pad.cell:find("die")
      if not die or die.top ~= pad.face then
        return false
      end
    end
    return true
  end,
})
