-- Ice. What moves onto it slides on, until it leaves the ice or is blocked. A slide pushes nothing.
local options = mod("ice", {
  options = {
    slides = { default = { "solid" }, about = "The kinds or traits that slide." },
    everywhere = { default = false, about = "Whether the whole floor is ice." },
  },
})

local ICE = {
  { shape = "tile", color = "#a8dcf5d9" },
  { points = { { -0.34, 0.02 }, { 0.02, -0.34 }, { 0.18, -0.34 }, { -0.34, 0.18 } }, color = "#ffffff80" },
}

kind("ice", { glyph = "~", layer = -1, look = ICE })

if options.everywhere then
  decorate("floor", ICE)
end

---@param move Move
on("moved", { thing = options.slides, onto = options.everywhere and "floor" or "ice" }, function(move)
  move.thing:slide(move.dir)
end)
