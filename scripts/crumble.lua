-- Crumbling floor (%). It gives way once it is left empty, and nothing can cross the gap.
local options = mod("crumble", {
  options = {
    lasts = { default = 1, about = "How many crossings a slab bears." },
    weight = { default = "solid", about = "The kind or trait that wears a slab out." },
  },
})

local SLAB = {
  { shape = "square", color = "#6d6884", size = 0.9 },
  { color = "#191b33", points = { { -0.12, -0.45 }, { 0.1, -0.14 }, { -0.04, 0.08 }, { 0.18, 0.45 },
    { -0.15, 0.09 }, { 0, -0.14 } } },
  { color = "#191b33", points = { { 0.04, -0.18 }, { 0.45, -0.24 }, { 0.04, -0.1 } } },
  { color = "#191b33", points = { { -0.1, 0.04 }, { -0.45, 0.22 }, { -0.08, 0.12 } } },
}

---@param slab Thing
kind("slab", { glyph = "%", layer = -1, fields = { lasts = options.lasts }, look = function(slab)
  return { SLAB, slab.lasts > 1 and { text = slab.lasts, color = "#fff", size = 0.3, x = 0.28, y = 0.24 } }
end })

kind("gap", { layer = -1, look = {
  { shape = "square", color = "#3d3a55", size = 0.94 },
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
