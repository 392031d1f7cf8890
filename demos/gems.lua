-- Gems: swap two neighbours to line up three or more alike. They burst, and what falls may burst too.
-- Drag a gem, or click it and then its neighbour. Clear the board.

local SUITS = {
  r = { shape = "diamond", color = "#ff5d73", size = 0.84 },
  b = { shape = "circle", color = "#4db2ff", size = 0.7 },
  g = { shape = "square", color = "#4fd68b", size = 0.62 },
  y = { shape = "star", color = "#ffd24d", size = 0.84 },
}
local GLINT = { shape = "diamond", color = "#ffffffb0", size = 0.18, x = -0.07, y = -0.07 }
local FRAME = { shape = "square", color = "white", size = 0.94, stroke = 0.05 }

kind("gem", {
  traits = "solid",
  fields = { suit = "r" },
  look = function(gem)
    return { SUITS[gem.suit], GLINT, vars.chosen == gem and FRAME }
  end,
})

for suit in pairs(SUITS) do
  glyph(suit, { kind = "gem", suit = suit })
end

local function twin(gem, dir)
  local other = gem.cell:neighbor(dir):find("gem")
  return other and other.suit == gem.suit and other
end

-- The set of gems that stand in a line of three or more.
local function matched()
  local found = {}
  for _, gem in ipairs(all("gem")) do
    for _, dir in ipairs({ RIGHT, DOWN }) do
      local before, after = twin(gem, dir.back), twin(gem, dir)
      if before and after then
        found[before], found[gem], found[after] = true, true, true
      end
    end
  end
  return found
end

local function swap(gem, other)
  gem:swap(other)
  if next(matched()) then
    vars.chosen = nil
    end_beat()
  else
    gem:swap(other)
  end
end

local function is_beside_chosen(place)
  local chosen = vars.chosen
  return chosen and math.abs(chosen.x - place.x) + math.abs(chosen.y - place.y) == 1
end

on("drag", { off = "gem", onto = "gem", gesture = "flick" }, function(place, dir)
  swap(place:find("gem"), place:neighbor(dir):find("gem"))
end)

on("click", { onto = "gem", free = true }, function(place)
  local gem = place:find("gem")
  if not is_beside_chosen(place) then
    vars.chosen = vars.chosen ~= gem and gem or nil
  end
end)

on("click", { onto = "gem" }, function(place)
  if is_beside_chosen(place) then
    swap(vars.chosen, place:find("gem"))
  end
end)

local function fall()
  for _, gem in ipairs(all("gem")) do
    gem:slide(DOWN)
  end
end

-- Gems burst only once all have landed. Each wave of a cascade scores more than the last.
on("rest", function()
  for _, gem in ipairs(all("gem")) do
    if not gem.cell:neighbor(DOWN):has({ "solid", "outside" }) then
      return fall()
    end
  end
  local burst = matched()
  if next(burst) then
    turn.wave = (turn.wave or 0) + 1
    for gem in pairs(burst) do
      gem:remove()
      vars.score = (vars.score or 0) + 10 * turn.wave
    end
    sound("explode")
    end_beat()
  end
end)

objective("cleared", { clear = "gem" })

counter("Score", function()
  return vars.score or 0
end)
