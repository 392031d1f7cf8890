-- Coloured boxes (A, B, C) and goals (a, b, c). A box counts only on a goal with its own emblem.
local options = mod("colors", {
  needs = "goals",
  options = {
    a = { default = "#ff8f9f", about = "The colour of A and a." },
    b = { default = "#7cc8f5", about = "The colour of B and b." },
    c = { default = "#ffe08a", about = "The colour of C and c." },
  },
})

kind("crate", {
  traits = { "solid", "pushable", "cargo" },
  fields = { family = 1, color = options.a },
  ---@param crate Thing
  look = function(crate)
    local goal = crate.cell:find("goal")
    local home = goal ~= nil and goal.family == crate.family
    return {
      { shape = "square", color = crate.color, size = 0.8, y = 0.03 },
      { shape = "square", color = "#10152c66", size = 0.8, y = 0.03 },
      { shape = "square", color = crate.color, size = { 0.8, 0.72 }, y = -0.05 },
      home and { shape = "circle", color = "#fff", size = 0.58 },
    }
  end,
})

for family, letter in ipairs({ "a", "b", "c" }) do
  glyph(letter:upper(), { kind = "crate", family = family, color = options[letter] })
  glyph(letter, { kind = "goal", family = family, color = options[letter] })
end
