-- Explosives. When one runs into another, or presses on it, both vanish and the level is lost.
local options = mod("explosive", {
  options = { explodes = { default = { "cargo" }, about = "The kinds or traits that explode." } },
})

trait("cargo")

kind("blast", {
  look = {
    { shape = "star", color = "#ff7a45", size = 0.95 },
    { shape = "star", color = "#ffe08a", size = 0.6, dir = DOWN },
  },
})

decorate(options.explodes, { shape = "circle", color = "#fff", size = 0.58, stroke = 0.04, dashed = true })

---@param move Move
on("blocked", { thing = options.explodes, by = options.explodes }, function(move)
  lose("Two explosives collided")
  sound("explode")
  for _, thing in ipairs({ move.thing, move.by }) do
    for _, part in ipairs(parts(thing)) do
      spawn("blast", part.cell)
      part:remove()
    end
  end
end)
