-- Goals. Bring a box or a piece to each goal, or to as many as you can fill. Emblems must match.
-- A goal takes what has the trait `cargo`, and the same `family`.
local options = mod("goals", {
  options = { hidden = { default = false, about = "Whether goals are unseen." } },
})

trait("cargo")
trait("labelled")
trait("takes_cargo")

-- Each family has an emblem, so that colour is not the only cue.
local EMBLEMS = { "star", "circle", "triangle", "diamond", "cross", "square" }

---@param thing Thing
---@return Shape
local function emblem(thing)
  return EMBLEMS[(math.tointeger(thing.family or 0) or 0) % #EMBLEMS + 1]
end

-- The pad is wider than whatever stands on it, so a covered goal still shows.
local PLAIN = {
  { shape = "square", color = "#10152c4d", size = 0.9 },
  { shape = "star", color = "#a5f5cf33", size = 0.56, y = -0.02 },
  { shape = "star", color = "#a5f5cf", size = 0.56, y = -0.02, stroke = 0.05 },
}

kind("goal", {
  glyph = ".",
  traits = options.hidden and "hidden" or nil,
  ---@param goal Thing
  look = function(goal)
    if not (goal.family or goal.color or goal.label) then
      return PLAIN
    end
    local color = goal.color or "#86e0b5"
    -- A piece hides the middle of its cell, so the sign moves to a corner. A box would hide that too.
    local cargo = goal.cell:find("cargo")
    local aside = cargo ~= nil and not cargo.pushable and goal.family ~= -1
    local at, size, ink = 0, goal.label and 0.5 or 0.36, color
    if aside then
      at, size, ink = -0.34, 0.18, "#fff"
    end
    return {
      { shape = "square", color = "#10152c66", size = 0.92 },
      { shape = "square", color = color, size = 0.92, stroke = 0.06 },
      aside and { shape = "square", color = "#10152c", size = 0.32, x = at, y = at },
      aside and { shape = "square", color = color, size = 0.32, x = at, y = at, stroke = 0.03 },
      goal.label and { text = goal.label, color = ink, size = size, x = at, y = at }
        or { shape = goal.family == -1 and "tile" or emblem(goal), color = ink, size = size, x = at, y = at },
    }
  end,
})

---@param thing Thing
decorate("cargo", function(thing)
  local marked = thing.family and not (thing.spare or thing.labelled) and count("goal") > 0
  return marked and has_objective("goals") and { shape = emblem(thing), color = "#10152ccc", size = 0.32 }
end)

objective("goals", { cover = "goal", with = "cargo", matching = "family", waits_for = "pushable" })
