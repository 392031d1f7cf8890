-- Plates and gates. A gate (G) is open while the plates (p) of its `family` are weighed down.
-- It never closes on anything solid.
local options = mod("plates", {
  options = {
    opens = { default = "all", choices = { "all", "any" }, about = "Which of its plates open a gate." },
    weight = { default = "solid", about = "The kind or trait that weighs a plate down." },
  },
})

local VIOLET, PALE = "#a98bf5", "#e3d8ff"
local FRAME = { shape = "square", color = VIOLET, size = 0.92, stroke = 0.05, dashed = true }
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
kind("plate", { glyph = "p", fields = { family = 0 }, look = function(plate)
  local color = plate.cell:has(options.weight) and PALE or VIOLET
  return {
    { shape = "square", color = color, size = 0.92, stroke = 0.05 },
    { shape = "circle", color = color, size = 0.5 },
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
