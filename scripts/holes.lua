-- Holes take whatever enters them, and never fill up. What bears an arrow must go down one. The level is
-- lost if a player does, or something with a heart. Those marks are the traits `must_drop` and `must_keep`.
mod("holes")

trait("must_drop")
trait("must_keep")
trait("takes_cargo")

kind("hole", { glyph = "O", traits = "takes_cargo", look = {
  { shape = "circle", color = "#ffffff59", size = 0.92, y = 0.02 },
  { shape = "circle", color = "#1b2140", size = 0.88 },
  { shape = "circle", color = "#000", size = { 0.8, 0.7 }, y = 0.08 },
} })

local BADGE = { shape = "circle", color = "#10152c", size = 0.34, x = 0.3, y = -0.3 }

decorate("must_drop", { BADGE, { shape = "arrow", size = 0.22, x = -0.3, y = 0.3, dir = DOWN } })
decorate("must_keep", {
  BADGE,
  { shape = "circle", color = "#ff9db0", size = 0.13, x = 0.25, y = -0.33 },
  { shape = "circle", color = "#ff9db0", size = 0.13, x = 0.35, y = -0.33 },
  { shape = "triangle", color = "#ff9db0", size = { 0.22, 0.13 }, x = -0.3, y = 0.25, dir = DOWN },
})

-- A body bridges holes until all of it is over them.
on("moved", { onto = "hole" }, function(move)
  local body = parts(move.thing)
  for _, part in ipairs(body) do
    if not part.cell:has("hole") then
      return
    end
  end
  for _, part in ipairs(body) do
    if part.must_keep or part.controlled and not part.slides then
      lose("The " .. part.kind .. " should not have fallen")
    end
    part:remove()
  end
  sound("fall")
end)

objective("dropped", { clear = "must_drop" })
