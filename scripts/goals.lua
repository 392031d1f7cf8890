-- Goals. The level is won when as many goals as can be have cargo, such as a box, on them.
mod("goals")

trait("cargo")

kind("goal", { glyph = ".", look = { shape = "diamond", color = "#ffd479", size = 0.4, stroke = 0.07 } })

objective("goals", { cover = "goal", with = "cargo", waits_for = "pushable" })
