-- Sticky blocks join when they touch, and then move as one or not at all. They count as boxes on goals.
local options = mod("sticky", {
  needs = "goals",
  options = { sticks = { default = { "sticky" }, about = "The kinds or traits that stick together." } },
})

trait("cargo")
trait("glued")

kind("sticky", {
  glyph = "S",
  traits = { "solid", "pushable", "cargo" },
  look = {
    { shape = "square", color = "#8a3f86", size = 0.8, y = 0.03 },
    { shape = "square", color = "#e58fd6", size = { 0.8, 0.72 }, y = -0.05 },
    { shape = "square", color = "#ffd9f5", size = { 0.7, 0.22 }, y = -0.26 },
    { shape = "circle", color = "#ffd9f5", size = { 0.14, 0.4 }, x = -0.2, y = -0.12 },
    { shape = "circle", color = "#ffd9f5", size = { 0.14, 0.56 }, x = 0.04, y = -0.06 },
    { shape = "circle", color = "#ffd9f5", size = { 0.12, 0.3 }, x = 0.24, y = -0.15 },
  },
})

---@param block Thing
decorate("sticky", function(block)
  return block.cell:has("goal") and { shape = "star", color = "#24705a", size = 0.48, y = -0.06 }
end)

extend(options.sticks, { traits = "glued" })

---@param from Cell
---@param dir Dir
---@return Thing?
local function partner(from, dir)
  local beside = from:step(dir)
  return beside and beside:find("glued")
end

---@param thing Thing
decorate("glued", function(thing)
  local bonds = {}
  for i, dir in ipairs(DIRS) do
    local bond = { shape = "tile", color = "#ffd9f5", size = { 0.3, 0.14 }, y = -0.43, dir = dir }
    bonds[i] = partner(thing.cell, dir) and bond or false
  end
  return bonds
end)

---@param thing Thing
local function stick(thing)
  for _, dir in ipairs(DIRS) do
    join(thing, partner(thing.cell, dir) or thing)
  end
end

-- Late, so that things stick where a shuffle has put them.
on("start", { priority = -5 }, function()
  for _, thing in ipairs(all("glued")) do
    stick(thing)
  end
end)

on("moved", { thing = "glued", priority = 5 }, function(move)
  stick(move.thing)
end)
