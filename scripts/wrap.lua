-- Wrap-around. What leaves the map comes back in at the other end of its row or column.
local options = mod("wrap", {
  options = {
    edges = {
      default = "all",
      choices = { "all", "sides", "ends" },
      about = "Which edges wrap: all, the left and right sides, or the top and bottom ends.",
    },
  },
})

---@param dir Dir
---@return boolean
local function wraps(dir)
  return options.edges == "all" or (options.edges == "sides") == (dir.y == 0)
end

---@param floor Cell
decorate("floor", function(floor)
  local marks = {}
  for i, dir in ipairs(DIRS) do
    local open = wraps(dir) and not floor:has("wall") and floor:neighbor(dir):has("outside")
    marks[i] = open and { shape = "chevron", color = "#8fe3ffb3", size = { 0.3, 0.14 }, y = -0.41, dir = dir }
  end
  return marks
end)

-- A short row cuts a column in two, and each part wraps by itself.
---@param beyond Cell
---@param dir Dir
on("step", { onto = "outside" }, function(beyond, dir)
  local far, before = nil, wraps(dir) and beyond:neighbor(dir.back)
  while before and not before:has("outside") do
    far, before = before, before:neighbor(dir.back)
  end
  return far
end)
