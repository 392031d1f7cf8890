-- Fillable pits (U). Push something in to make floor of one; until then nothing else can enter.
local options = mod("pits", {
  options = { fillers = { default = { "pushable", "cargo" }, about = "The kinds or traits that fill." } },
})

trait("cargo")
trait("takes_cargo")

kind("pit", { glyph = "U", traits = "takes_cargo", look = {
  { shape = "square", color = "#7a6350", size = 0.92 },
  { shape = "square", color = "#382b2b", size = 0.8 },
  { shape = "square", color = "#05060d", size = { 0.8, 0.58 }, y = 0.11 },
} })

kind("filling", { layer = -2, look = {
  { shape = "square", color = "#7a635066", size = 0.92 },
  { shape = "square", color = "#bd7d4566", size = 0.56, stroke = 0.06 },
} })

---@param move Move
on("try", { onto = "pit" }, function(move)
  if not move.thing:is(options.fillers) then
    move:veto()
  end
end)

-- A body bridges pits until all of it is over them.
on("moved", { thing = options.fillers, onto = "pit" }, function(move)
  local body = parts(move.thing)
  for _, part in ipairs(body) do
    if not part.cell:has("pit") then
      return
    end
  end
  for _, part in ipairs(body) do
    local pit = part.cell:find("pit")
    if pit then
      pit:remove()
      spawn("filling", part.cell)
    end
    part:remove()
  end
  sound("fall")
end)
