-- A nonogram: the numbers of each row and column are the lengths of its runs of filled squares.
-- A click fills or clears a square, a drag paints, and a right click crosses a square out, as a note.
-- A map draws the picture in `o` on `.`, and leaves floor above it and to its left for the clues.

local PAPER = { shape = "square", color = "#f3eee0", size = 0.94 }

kind("square", { glyph = ".", look = PAPER })
kind("secret", { traits = "hidden" })
kind("ink", { glyph = "@", layer = 1, look = { shape = "square", color = "#2f4a8a", size = 0.84 } })
kind("cross", { glyph = "x", layer = 1, look = { shape = "cross", color = "#b3564d", size = 0.4 } })
glyph("o", "square", "secret")

-- The lengths of the runs of a kind, from a cell to the last square in a direction.
local function runs(place, dir, name)
  local lengths, length = {}, 0
  repeat
    if place:has(name) then
      length = length + 1
    elseif length > 0 then
      lengths[#lengths + 1], length = length, 0
    end
    local was_square = place:has("square")
    place = place:neighbor(dir)
  until not was_square
  return #lengths > 0 and lengths or { 0 }
end

local function is_met(clue)
  return table.concat(runs(clue.first, clue.dir, "ink"), " ") == table.concat(clue.runs, " ")
end

kind("clue", {
  look = function(clue)
    local ring = is_met(clue) and { shape = "circle", color = "#6fd69a", size = 0.74, stroke = 0.04 }
    return { ring, { text = clue.length, color = ring and "#6fd69a" or "white", size = 0.42 } }
  end,
})

on("start", function()
  for _, square in ipairs(all("square")) do
    for _, dir in ipairs({ RIGHT, DOWN }) do
      if not square.cell:neighbor(dir.back):has("square") then
        local lengths = runs(square.cell, dir, "secret")
        for n, length in ipairs(lengths) do
          local place = square.cell:neighbor(dir.back, #lengths + 1 - n)
          assert(place and place:has("floor"), "the map leaves too little floor for the clues")
          spawn("clue", place, { length = length, runs = lengths, first = square.cell, dir = dir })
        end
      end
    end
  end
end)

local function mark(place, name)
  if not place:has({ "ink", "cross" }) then
    spawn(name, place)
  end
end

local function toggle(place, name)
  local old = place:find(name)
  if old then
    old:remove()
  else
    mark(place, name)
  end
end

on("click", { onto = "square" }, function(place)
  toggle(place, "ink")
end)

on("right_click", { onto = "square", note = true }, function(place)
  toggle(place, "cross")
end)

on("drag", { off = "square", onto = "square" }, function(place, dir)
  mark(place, "ink")
  mark(place:neighbor(dir), "ink")
end)

-- Any picture that fits the clues wins.
objective("pictured", {
  test = function()
    for _, clue in ipairs(all("clue")) do
      if not is_met(clue) then
        return false
      end
    end
    return true
  end,
})

-- This holds where only one picture fits. A step of a drag fills two squares at most.
estimate(function()
  local moves = 0
  for _, square in ipairs(all("square")) do
    local inked, wanted = square.cell:has("ink"), square.cell:has("secret")
    moves = moves + (inked == wanted and 0 or inked and 1 or 0.5)
  end
  return math.ceil(moves)
end)
