-- What every level has, whatever its rules. The empty name puts it before all mods.
mod("")

kind("wall", { glyph = "#", traits = "solid", look = { shape = "wall", color = "#57649a" } })
