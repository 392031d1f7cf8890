-- Plates and gates. A gate (G) is open while its plates (p) are weighed down. It never closes on anything
-- solid. The field `family` says which belong together.
local options = mod("plates", {
  options = {
    opens = { default = "all", choices = { "all", "any" }, about = "Which of its plates open a gate." },
    weight = { default = "solid", about = "The kind or trait that weighs a plate down." },
  },
})

local VIOLET, PALE = "#a98bf5", "#e3d8ff"
local FRAME = {}
for i, dir in ipairs(DIRS) do
  FRAME[i] = { shape = "square", color = VIOLET, size = 0.16, x = 0.38, y = -0.38, dir = dir }
end
local BARS = { { shape = "square", color = "#35296b", size = 0.94 } }
for _, at in ipairs({ -0.28, 0, 0.28 }) do
  table.insert(BARS, { shape = "square", color = VIOLET, size = { 0.9, 0.06 }, y = at })
  table.insert(BARS, { shape = "square", color = PALE, size = { 0.09, 0.9 }, x = at })
end

---@param thing Thing
local function badge(thing)
  return thing.family ~= 0 and {
    { shape = "circle", color = "#10152c", size = 0.4 },
    { text = thing.family, color = PALE, size = 0.3 },
  }
end

---@param plate Thing
kind("plate", { glyph = "p", layer = -1, fields = { family = 0 }, look = function(plate)
  local is_down = plate.cell:has(options.weight)
  return {
    { shape = "circle", color = is_down and PALE or "#241c4d", size = { 0.98, 0.92 }, y = 0.03 },
    { shape = "circle", color = "#5f47ad", size = { 0.7, 0.6 }, y = 0.08 },
    { shape = "circle", color = VIOLET, size = { 0.7, 0.58 }, y = is_down and 0.06 or -0.06 },
    { shape = "arc", color = PALE, size = { 0.4, 0.12 }, y = 0.2, stroke = 0.04, dir = DOWN },
    badge(plate),
  }
end })

---@param gate Thing
kind("gate", { glyph = "G", fields = { family = 0 }, layer = 1, look = function(gate)
  return { gate.solid and BARS or FRAME, badge(gate) }
end })

on("derive", function()
  local down, up = {}, {}
  for _, plate in ipairs(all("plate")) do
    (plate.cell:has(options.weight) and down or up)[plate.family] = true
  end
  for _, gate in ipairs(all("gate")) do
    local open = down[gate.family] and (options.opens == "any" or not up[gate.family])
    if not open then
      grant(gate, "solid")
    end
  end
end)

on("moved", { thing = options.weight, onto = "plate" }, function()
  sound("toggle")
end)
