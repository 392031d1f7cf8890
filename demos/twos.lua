-- Twos, after 2048: all tiles slide, and two equal tiles that meet become their sum, once a turn.
-- A new tile then appears at random. Make the target tile before the board jams.

local options = mod("twos", {
  options = { target = { default = 2048, about = "The tile that wins." } },
})

local COLORS = {
  [2] = "#eee4da", [4] = "#ecd9b0", [8] = "#f2b179", [16] = "#f59563", [32] = "#f67c5f", [64] = "#f65e3b",
}

kind("tile", {
  fields = { value = 2 },
  traits = { "solid", "controlled", "slides" },
  look = function(tile)
    return {
      { shape = "square", color = COLORS[tile.value] or "#edc53f", size = 0.9 },
      { text = tile.value, color = "#40362c", size = 0.45 },
    }
  end,
})

for value in ("248"):gmatch(".") do
  glyph(value, { kind = "tile", value = tonumber(value) })
end

local function twin_ahead(tile, dir)
  local other = tile.cell:neighbor(dir):find("tile")
  return other and other.value == tile.value and other
end

on("input", function(dir)
  turn.dir = dir
end)

-- Once the tiles have stopped, pairs merge from the front, and the rest close up.
on("rest", function()
  local dir = turn.dir
  turn.dir = nil
  for _, tile in ipairs(dir and all("tile", dir) or {}) do
    local twin = twin_ahead(tile, dir)
    if twin then
      tile:remove()
      twin.value = twin.value * 2
      vars.score = (vars.score or 0) + twin.value
      sound("eat")
    else
      tile:slide(dir)
    end
  end
end)

on("after", function()
  local free = {}
  for _, place in ipairs(cells()) do
    if place:has("floor") and not place:has("solid") then
      free[#free + 1] = place
    end
  end
  if #free > 0 then
    spawn("tile", free[math.random(#free)], { value = math.random(10) == 1 and 4 or 2 })
  end
end)

local function reached()
  for _, tile in ipairs(all("tile")) do
    if tile.value >= options.target then
      return true
    end
  end
  return false
end

objective("target", { test = reached })

on("lose", function()
  for _, tile in ipairs(all("tile")) do
    for _, dir in ipairs(DIRS) do
      if tile:can(dir) or twin_ahead(tile, dir) then
        return
      end
    end
  end
  return not reached() and "No tile can move." or nil
end)

counter("Score", function()
  return vars.score or 0
end)
