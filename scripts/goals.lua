-- Goals. The level is won when as many goals as can be have cargo, such as a box, on them.
mod("goals")

trait("cargo")

-- The pad is wider than whatever stands on it, so a covered goal still shows.
local GOAL = {
  { shape = "square", color = "#1d5753b8", size = 0.92 },
  { shape = "star", color = "#86e0b5", size = 0.48, y = -0.02, stroke = 0.05 },
}

kind("goal", { glyph = ".", look = GOAL })

objective("goals", { cover = "goal", with = "cargo", waits_for = "pushable" })
