-- Crumbling floor (%). It gives way once it is left empty, and nothing can cross the gap.
local options = mod("crumble", {
  options = {
    lasts = { default = 1, about = "How many crossings a slab bears." },
    weight = { default = "solid", about = "The kind or trait that wears a slab out." },
  },
})

-- It keeps the floor's colour, so that it reads as floor.
local CRACK = "#10152cc0"
local SLAB = {
  { shape = "square", color = "#10152c80", size = 0.98, stroke = 0.04, dashed = true },
  { color = CRACK, points = { { -0.12, -0.47 }, { 0.08, -0.14 }, { -0.05, 0.08 }, { 0.18, 0.47 },
    { -0.13, 0.09 }, { 0.01, -0.14 } } },
  { color = CRACK, points = { { 0.04, -0.17 }, { 0.26, -0.14 }, { 0.47, -0.26 }, { 0.27, -0.09 } } },
  { color = CRACK, points = { { -0.1, 0.05 }, { -0.3, 0.07 }, { -0.47, 0.22 }, { -0.28, 0.12 } } },
  { shape = "diamond", color = CRACK, size = 0.07, x = 0.26, y = 0.18 },
  { shape = "diamond", color = CRACK, size = 0.06, x = -0.28, y = -0.2 },
}

---@param slab Thing
kind("slab", { glyph = "%", layer = -1, fields = { lasts = options.lasts }, look = function(slab)
  return { SLAB, slab.lasts > 1 and { text = slab.lasts, color = "#fff", size = 0.3, x = 0.28, y = 0.24 } }
end })

kind("gap", { layer = -1, look = {
  { shape = "square", color = "#10152c66", size = 0.96 },
  { color = "#03040b", points = { { -0.44, -0.3 }, { -0.2, -0.45 }, { 0.06, -0.36 }, { 0.42, -0.44 },
    { 0.35, -0.05 }, { 0.45, 0.36 }, { 0.12, 0.45 }, { -0.1, 0.36 }, { -0.42, 0.44 }, { -0.35, 0.05 } } },
} })

---@param move Move
on("moved", { thing = options.weight, off = "slab" }, function(move)
  local slab = move.from:find("slab")
  if slab and not move.from:has(options.weight) then
    slab.lasts = slab.lasts - 1
    if slab.lasts <= 0 then
      slab:remove()
      spawn("gap", move.from)
      sound("fall")
    end
  end
end)

---@param move Move
on("try", { onto = "gap" }, function(move)
  move:veto()
end)
