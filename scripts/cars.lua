-- A car park. Each car (the cells of one letter, A to N) drives only along its length.
-- Select a car and move it a cell at a time, until car A reaches the way out (=).
mod("cars")

trait("leaving")

local PAINTS = { "#6fa8dc", "#7fc8a0", "#d9b86a", "#a995d6", "#8fa0b8" }
local GLASS, LAMP = "#1b2140", "#fff3c4"

---@param car Thing
---@param dir Dir
---@return boolean
local function continues(car, dir)
  for _, part in ipairs(parts(car)) do
    if part.cell == car.cell:step(dir) then
      return true
    end
  end
  return false
end

kind("car", {
  traits = { "solid", "controlled" },
  fields = { dir = RIGHT },
  body = "alike",
  ---@param car Thing
  look = function(car)
    local color = car.leaving and "#ff6f7f" or PAINTS[(tostring(car.label):byte() or 0) % #PAINTS + 1]
    local dir, chosen = car.dir, selected()
    local front, back = not continues(car, dir), not continues(car, dir.back)
    return {
      chosen and joined(car, chosen) and { shape = "body", color = "#fff", size = 1, stroke = 0.05 } or false,
      (front or back) and { shape = "tile", color = "#05060d", size = { 0.9, 0.26 }, dir = dir },
      { shape = "body", color = color, size = 0.78 },
      front and {
        { shape = "square", color = GLASS, size = { 0.52, 0.22 }, y = 0.14, dir = dir },
        { shape = "circle", color = LAMP, size = { 0.16, 0.1 }, x = -0.18, y = -0.27, dir = dir },
        { shape = "circle", color = LAMP, size = { 0.16, 0.1 }, x = 0.18, y = -0.27, dir = dir },
      },
      back and { shape = "square", color = GLASS, size = { 0.48, 0.12 }, y = 0.14, dir = dir },
      back and car.leaving and { shape = "star", color = "#fff", size = 0.36, y = -0.24, dir = dir } or false,
    }
  end,
})

kind("way_out", { glyph = "=", look = { sprite = "#.#. .#.# #.#. .#.#", color = "#fbf6e0b3", size = 0.9 } })

for letter in string.gmatch("ABCDEFGHIJKLMN", ".") do
  glyph(letter, { kind = "car", label = letter, leaving = letter == "A" or nil })
end

selection("car")

on("start", function()
  for _, car in ipairs(all("car")) do
    if continues(car, UP) or continues(car, DOWN) then
      car.dir = DOWN
    elseif continues(car, LEFT) or continues(car, RIGHT) then
      car.dir = car.dir == LEFT and LEFT or RIGHT
    end
  end
end)

-- Only driving is bound to the length: a conveyor can still carry a car sideways.
forbid({ thing = "car", cause = "go", across = "dir" })

objective("out", { cover = "way_out", with = "leaving" })

on("validate", function()
  if count("leaving") == 0 or count("way_out") ~= 1 then
    return "the level needs a car A and one way out", "put AA and a single = on the map"
  end
  for _, car in ipairs(all("car")) do
    local body = parts(car)
    local first, last = body[1], body[#body]
    local dir = car.x == first.x and car.x == last.x and DOWN or RIGHT
    if last.cell ~= first.cell:neighbor(dir, #body - 1) then
      return "car " .. tostring(car.label) .. " is not one straight line", "give each car a letter of its own"
    end
  end
end)
