-- Sliding blocks. The cells of one letter, A to Z, are one block, and a small letter is such a cell on a goal.
-- Select a block and move it a cell at a time, until block A covers every goal.
mod("klotski", { needs = "goals" })

trait("lead")

kind("brick", {
  traits = { "solid", "controlled", "cargo" },
  body = "alike",
  look = function(brick)
    return { shape = "square", color = brick.lead and "#ff8f9f" or "#e8aa64", size = 0.9 }
  end,
})

for letter in string.gmatch("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ".") do
  local brick = { kind = "brick", label = letter, lead = letter == "A" or nil }
  glyph(letter, brick)
  glyph(letter:lower(), brick, "goal")
end

selection("brick")

objective("escape", { cover = "goal", with = "lead", replaces = "goals" })
-- A cover asks for no more goals than there are things to cover them with.
objective("fits", {
  test = function()
    return count("lead") >= count("goal")
  end,
})

on("validate", function()
  if count("brick") == 0 then
    return "the level has no block", "put some letters on the map, with A for the block that must get out"
  end
end)
