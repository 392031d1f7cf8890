-- Links: drag a line from each dot to its twin. Lines cannot cross, and together they must fill the board.
-- A line is a run of nodes, each of which holds the one `before` it and the one `after` it.

local COLORS = { A = "#ff6b7d", B = "#4db2ff", C = "#ffd24d", D = "#4fd68b", E = "#c792ff" }
local INK = "#161a26"
local BAND = { { -0.17, -0.5 }, { 0.17, -0.5 }, { 0.17, 0 }, { -0.17, 0 } }

trait("node")

-- A band from the middle of a node to the side on which another lies.
local function band(node, other)
  for _, dir in ipairs(other and DIRS or {}) do
    if node.cell:step(dir) == other.cell then
      return { points = BAND, color = COLORS[node.letter], dir = dir }
    end
  end
  return false
end

local function look(node)
  local size = node:is("dot") and 0.74 or 0.34
  return {
    band(node, node.before),
    band(node, node.after),
    { shape = "circle", color = COLORS[node.letter], size = size },
    { text = node.letter, color = INK, size = size / 2 },
  }
end

kind("dot", { traits = "node", fields = { letter = "A" }, look = look })
kind("line", { traits = "node", fields = { letter = "A" }, look = look })

for letter in pairs(COLORS) do
  glyph(letter, { kind = "dot", letter = letter })
  glyph(letter:lower(), { kind = "line", letter = letter })
end

-- Rubs out whatever comes after a node.
local function cut(node)
  local after = node.after
  if after then
    cut(after)
    node.after, after.before = nil, nil
    if after:is("line") then
      after:remove()
    end
  end
end

on("drag", { off = "node", gesture = "trace" }, function(place, dir)
  local node, ahead = place:find("node"), place:step(dir)
  if not ahead or ahead:has("wall") then
    return
  end
  local other = ahead:find("node")
  if other and other:is("dot") and other.letter ~= node.letter then
    return
  end
  -- A dot begins its pair's line afresh, unless the drag only takes back the last step.
  if node:is("dot") and not (other and other.after == node) then
    for _, dot in ipairs(all("dot")) do
      if dot.letter == node.letter then
        cut(dot)
      end
    end
  end
  cut(node)
  other = ahead:find("node")
  if other and other.letter == node.letter and other.after then
    return cut(other) -- back onto its own line
  elseif other and other:is("line") then
    cut(other.before) -- through another's
  end
  node.after = ahead:find("dot") or spawn("line", ahead, { letter = node.letter })
  node.after.before = node
end)

local function empty_cells()
  return board.width * board.height - count("wall") - count("node")
end

local function open_pairs()
  local open = count("dot") // 2
  for _, dot in ipairs(all("dot")) do
    open = open - (dot.before and 1 or 0)
  end
  return open
end

-- A step fills one cell or joins one pair.
local function steps_left()
  return empty_cells() + open_pairs()
end

objective("linked", { test = function() return steps_left() == 0 end })
estimate(steps_left)
counter("Pairs", open_pairs)
counter("Empty", empty_cells)
