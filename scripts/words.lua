-- Word tiles that rewrite the rules: a noun with a verb to its right, or below it, is a law.
-- `MFT` name the moth (m), fern (f) and toad (t); verbs are ! GOES, = BARS, : ROLLS, ? WINS, ; NIPS.
local options = mod("words", {
  options = { downwards = { default = true, about = "Whether laws are also read from top to bottom." } },
})

for _, name in ipairs({ "in_force", "wins", "nips" }) do
  trait(name)
end

local READING = { RIGHT, options.downwards and DOWN or nil }
local VERBS = {
  goes = { glyph = "!", solid = true, grants = { "controlled", "pushes" } },
  bars = { glyph = "=", solid = true, grants = {} },
  rolls = { glyph = ":", solid = true, grants = { "pushable" } },
  wins = { glyph = "?", grants = { "wins" } },
  nips = { glyph = ";", grants = { "nips" } },
}
local NOUNS = { moth = {}, fern = {}, toad = {} }
for _, side in ipairs({ -1, 1 }) do
  table.insert(NOUNS.moth, {
    { shape = "circle", color = "#a98bf5", size = { 0.3, 0.34 }, x = 0.16 * side, y = 0.2 },
    { shape = "circle", color = "#e3d8ff", size = { 0.4, 0.44 }, x = 0.21 * side, y = -0.08 },
    { shape = "circle", color = "#a98bf5", size = 0.13, x = 0.24 * side, y = -0.1 },
    { shape = "square", color = "#5f47ad", size = { 0.04, 0.2 }, y = -0.33, angle = 14 * side },
    { shape = "circle", color = "#5f47ad", size = { 0.15, 0.58 }, y = 0.03 },
  })
  for leaf = 0, 2 do
    local size, y = { 0.2 + 0.07 * leaf, 0.15 }, -0.22 + 0.2 * leaf
    local frond = { shape = "circle", color = "#86e0b5", size = size, x = size[1] / 2 * side, y = y }
    table.insert(NOUNS.fern, frond)
  end
  local foot = { shape = "circle", color = "#b8782e", size = { 0.3, 0.2 }, x = 0.27 * side, y = 0.26 }
  table.insert(NOUNS.toad, foot)
end
table.insert(NOUNS.fern, { shape = "circle", color = "#35866c", size = { 0.08, 0.84 } })
table.insert(NOUNS.toad, {
  { shape = "circle", color = "#f0b35e", size = { 0.74, 0.52 }, y = 0.06 },
  { shape = "circle", color = "#f0b35e", size = 0.26, x = -0.18, y = -0.2 },
  { shape = "circle", color = "#f0b35e", size = 0.26, x = 0.18, y = -0.2 },
  { shape = "circle", color = "#10152c", size = 0.11, x = -0.18, y = -0.2 },
  { shape = "circle", color = "#10152c", size = 0.11, x = 0.18, y = -0.2 },
  { shape = "arc", color = "#10152c", size = { 0.4, 0.1 }, y = 0.08, stroke = 0.04 },
})

---@param word Thing
kind("word", { traits = { "solid", "pushable" }, look = function(word)
  local color = word.noun and "#bfe6ff" or "#ffc2cd"
  local label = tostring(word.noun or word.verb or ""):upper()
  return {
    { shape = "square", color = word.in_force and color or "#262c52", size = 0.9 },
    { shape = "square", color = color, size = 0.9, stroke = 0.04, dashed = not word.noun },
    { text = label, color = word.in_force and "#10152c" or color, size = { 0.7, 0.28 } },
  }
end })

for noun, look in pairs(NOUNS) do
  kind(noun, { glyph = noun:sub(1, 1), look = look, layer = noun == "moth" and 6 or 5 })
  glyph(noun:sub(1, 1):upper(), { kind = "word", noun = noun })
end
for verb, meaning in pairs(VERBS) do
  glyph(meaning.glyph, { kind = "word", verb = verb })
end

on("derive", { priority = 10 }, function() -- Early, since other rules ask what is solid.
  local hardening = {} -- For each cell, the one thing to make solid, or false if there are rivals.
  for _, first in ipairs(all("word")) do
    for _, dir in ipairs(first.noun and READING or {}) do
      local beside = first.cell:neighbor(dir)
      local second = beside and beside:find("word")
      local meaning = second and VERBS[second.verb]
      if second and meaning then
        grant(first, "in_force")
        grant(second, "in_force")
        for _, name in ipairs(meaning.grants) do
          grant(first.noun, name)
        end
        for _, thing in ipairs(meaning.solid and all(first.noun) or {}) do
          hardening[thing.cell] = (hardening[thing.cell] == nil or hardening[thing.cell] == thing) and thing
        end
      end
    end
  end
  for place, thing in pairs(hardening) do
    if thing and not place:has("solid") then
      grant(thing, "solid")
    end
  end
end)

---@param name string
---@return Thing? # A thing with this trait that shares a cell with something controlled.
local function touched(name)
  for _, thing in ipairs(all(name)) do
    if thing.cell:has("controlled") then
      return thing
    end
  end
end

-- It asks nothing of a level that has no WINS tile.
objective("prize", {
  test = function()
    for _, word in ipairs(all("word")) do
      if word.verb == "wins" then
        return touched("wins") ~= nil
      end
    end
    return true
  end,
})

on("lose", function()
  local biter = touched("nips")
  return biter and "The " .. biter.kind .. " nips"
end)
