-- Sliding blocks (each is the cells of one letter, A to Z; a small letter is such a cell on a goal).
-- Select a block and move it a cell at a time, until block A covers every goal.
mod("klotski", { needs = "goals" })

trait("lead")

-- Where a brick shows its block's letter, from its own middle. Only one brick of a block does.
---@param brick Thing
---@return number?, number?
local function label_offset(brick)
  local bricks = parts(brick)
  local first, last = bricks[1], bricks[#bricks]
  local x, y = (first.x + last.x) / 2, (first.y + last.y) / 2
  local bearer
  -- Of the cells that meet in the middle, the last to be drawn; but the block may not cover them all.
  for _, nudge in ipairs({ { 0, 0 }, { 0.5, 0 }, { 0, 0.5 }, { 0.5, 0.5 } }) do
    bearer = cell(math.floor(x + nudge[1]), math.floor(y + nudge[2])):find("brick")
    if not (bearer and joined(bearer, brick)) then
      return bricks[#bricks // 2 + 1] == brick and 0 or nil, 0
    end
  end
  return bearer == brick and x - brick.x or nil, y - brick.y
end

local WOOD = { top = "#e8aa64", groove = "#bd7d45", ink = "#6e411c" }
local LEAD = { top = "#ff8f9f", groove = "#d15f78", ink = "#7c2440" }
local CHOSEN = { shape = "body", color = "#fff", size = 1, stroke = 0.06 }
local ON_GOAL = { shape = "star", color = "#24705a", size = 0.16, x = 0.18, y = 0.13 }

kind("brick", {
  traits = { "solid", "controlled", "cargo" },
  body = "alike",
  ---@param brick Thing
  look = function(brick)
    local paint, chosen = brick.lead and LEAD or WOOD, selected()
    local x, y = label_offset(brick)
    local label = { text = brick.label, color = paint.ink, size = 0.26, x = x, y = y - 0.04, overflow = true }
    return {
      chosen and joined(chosen, brick) and CHOSEN or false,
      { shape = "body", color = paint.top },
      { shape = "body", color = paint.groove, size = { 0.68, 0.6 }, y = -0.04, stroke = 0.05 },
      brick.cell:has("goal") and ON_GOAL,
      x and brick.label and label or false,
    }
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
