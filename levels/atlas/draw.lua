-- Marks that may reach beyond their cell. Places and lengths are in cells, from the middle of the cell.
local draw = {}

---@alias Marks table A mark, or a list of these.

---@param shape string
---@return fun(color: string, x: number, y: number, width: number, height: number?, stroke: number?): Marks
local function shaped(shape)
  return function(color, x, y, width, height, stroke)
    local size = { width, height or width }
    return { shape = shape, color = color, x = x, y = y, size = size, stroke = stroke, overflow = true }
  end
end

draw.oval, draw.box, draw.bar = shaped("circle"), shaped("square"), shaped("tile")
draw.peak, draw.star, draw.bowl = shaped("triangle"), shaped("star"), shaped("arc")

---@param color string
---@param ... number The x and y of each corner.
---@return Marks
function draw.polygon(color, ...)
  local numbers, points = { ... }, {}
  for at = 1, #numbers, 2 do
    points[#points + 1] = { numbers[at], numbers[at + 1] }
  end
  return { points = points, color = color, size = 1, overflow = true }
end

---@param color string
---@param width number
---@param ... number The x and y of each point that the line joins.
---@return Marks
function draw.line(color, width, ...)
  local numbers, marks = { ... }, {}
  for at = 1, #numbers - 2, 2 do
    local x, y, to_x, to_y = table.unpack(numbers, at, at + 3)
    local scale = width / 2 / math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)
    local dx, dy = (y - to_y) * scale, (to_x - x) * scale
    marks[#marks + 1] =
      draw.polygon(color, x + dx, y + dy, to_x + dx, to_y + dy, to_x - dx, to_y - dy, x - dx, y - dy)
  end
  return marks
end

---A polygon round a middle.
---@param color string
---@param x number
---@param y number
---@param corners integer
---@param offset fun(angle: number, corner: integer): number, number Where a corner is, from the middle.
---@return Marks
function draw.radial(color, x, y, corners, offset)
  local mark = draw.polygon(color)
  for corner = 1, corners do
    local dx, dy = offset(2 * math.pi * corner / corners, corner)
    mark.points[corner] = { x + dx, y + dy }
  end
  return mark
end

---A star of four points.
---@param color string
---@param x number
---@param y number
---@param size number
---@return Marks
function draw.sparkle(color, x, y, size)
  return draw.radial(color, x, y, 8, function(angle, corner)
    local reach = size * (corner % 2 == 0 and 0.5 or 0.17)
    return reach * math.cos(angle), reach * math.sin(angle)
  end)
end

---@param color string `#rrggbb`, or `#rrggbbaa`, whose opacity is kept.
---@param other string
---@param share number How much of the other.
---@return string
function draw.mix(color, other, share)
  local mixed = "#"
  for at = 2, 6, 2 do
    local own, others = tonumber(color:sub(at, at + 1), 16), tonumber(other:sub(at, at + 1), 16)
    mixed = mixed .. ("%02x"):format(math.floor(own + (others - own) * share))
  end
  return mixed .. color:sub(8)
end

---Dims marks in place, for what is still locked.
---@param marks Marks
---@return Marks
function draw.dim(marks)
  if marks.color then
    marks.color = draw.mix(marks.color, "#272e58", 0.76)
  end
  for _, part in ipairs(marks) do
    draw.dim(part)
  end
  return marks
end

return draw
