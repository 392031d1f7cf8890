-- Holes take whatever enters them, and never fill up. What has the trait `must_drop` must go down
-- one. The level is lost if a player does, or something with the trait `must_keep`.
mod("holes")

trait("must_drop")
trait("must_keep")
trait("takes_cargo")

kind("hole", { glyph = "O", traits = "takes_cargo", look = {
  { shape = "circle", color = "#59639a", size = 0.92 },
  { shape = "circle", color = "#000", size = 0.84 },
} })

local BADGE = { shape = "circle", color = "#10152c", size = 0.34, x = 0.3, y = -0.3 }

decorate("must_drop", { BADGE, { shape = "arrow", size = 0.22, x = -0.3, y = 0.3, dir = DOWN } })
decorate("must_keep", { BADGE, { text = "♥", color = "#ff9db0", size = 0.28, x = 0.3, y = -0.3 } })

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
