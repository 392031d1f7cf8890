-- Tilt. A direction tips the board, and the pieces slide until something stops them.
local options = mod("tilt", {
  needs = "goals",
  options = {
    moves = {
      default = "all",
      choices = { "all", "one", "others" },
      about = "Which pieces slide: all, the selected one, or all but that one.",
    },
    labels = { default = false, about = "Whether pieces show their labels." },
  },
})

local USUAL = "cornflowerblue"
local OTHERS = { "#ff6f6f", "#ffd772", "#6fdc9a", "#ff9ee0", "#b79cff", "#ffb36b", "#6be3e0" }

-- Pieces that differ only by a label get a colour each.
---@param piece Thing
local function color_of(piece)
  local family = piece.labelled and piece.color == USUAL and math.tointeger(piece.family or 0) or 0
  return family > 0 and OTHERS[(family - 1) % #OTHERS + 1] or piece.color or USUAL
end

kind("piece", {
  glyph = "o",
  traits = { "solid", "controlled", "slides", "cargo", options.labels and "labelled" or nil },
  ---@param piece Thing
  look = function(piece)
    local chosen = options.moves ~= "all" and piece == selected()
    local label = piece.labelled and not piece.spare and (piece.label or (piece.index or 0) + 1)
    return {
      chosen and { shape = "diamond", color = "#fff", size = 1 },
      { shape = "circle", color = "#0000004d", size = 0.72, y = 0.05 },
      { shape = "circle", color = color_of(piece), size = 0.72 },
      { shape = "circle", color = "#10152c99", size = 0.76, stroke = 0.04 },
      { shape = "circle", color = "#ffffff8c", size = { 0.2, 0.13 }, x = -0.13, y = -0.2 },
      label and { shape = "circle", color = "#10152cb3", size = 0.48 } or false,
      label and { text = label, color = "#fff", size = 0.28 } or false,
    }
  end,
})

kind("block", { glyph = "X", traits = "solid", look = { shape = "wall", color = "#343955" } })

selection("piece", { drives = options.moves == "one" and "selected" or options.moves })

on("validate", function()
  if count("controlled") == 0 then
    return "the level has no piece", "put an o on the map"
  end
end)

-- Tilt puzzles often come without notes, so the panel says what each objective asks for.
for _, aim in ipairs({
  { objective = "goals", needs = "goal", text = "Bring the pieces to rest on their goals." },
  { objective = "eaten", needs = "goal", text = "Slide over every goal to eat it." },
  { objective = "dropped", needs = "must_drop", text = "Drop each piece with an arrow down a hole." },
  { objective = "dropped", needs = "must_keep", text = "No piece with a heart may fall." },
}) do
  caption(function()
    return has_objective(aim.objective) and not has_objective("study") and count(aim.needs) > 0 and aim.text
  end)
end
