-- Digits: every row, column and shaded block must hold each of 1 to 4 once.
-- Choosing the digit that a square already has clears it. A right click makes pencil marks.

local DIGITS = { 1, 2, 3, 4 }

trait("numbered")

local function paper(square)
  local is_shaded = (square.x // 2 + square.y // 2) % 2 == 1
  return { shape = "square", color = is_shaded and "#d9d0b8" or "#f3eee0", size = 0.94 }
end

kind("given", {
  traits = "numbered",
  fields = { digit = 1 },
  look = function(given)
    return { paper(given), { text = given.digit, color = "#161a26", size = 0.55 } }
  end,
})

-- Bit n of `marks` is the pencil mark for the digit n.
kind("square", {
  glyph = ".",
  traits = "numbered",
  fields = { digit = 0, marks = 0 },
  look = function(square)
    if square.digit > 0 then
      return { paper(square), { text = square.digit, color = "#2457c5", size = 0.55 } }
    end
    local look = { paper(square) }
    for _, digit in ipairs(DIGITS) do
      local x, y = (digit - 1) % 2 * 0.5 - 0.25, (digit - 1) // 2 * 0.5 - 0.25
      local is_marked = square.marks & (1 << digit) ~= 0
      look[#look + 1] = is_marked and { text = digit, color = "#5a5f70", size = 0.24, x = x, y = y }
    end
    return look
  end,
})

for _, digit in ipairs(DIGITS) do
  glyph(tostring(digit), { kind = "given", digit = digit })
end

on("validate", function()
  if board.width ~= 4 or board.height ~= 4 or count("numbered") ~= 16 then
    return "the map must be 4 by 4 squares", "fill it with `.` and the digits 1 to 4"
  end
end)

on("choose", { onto = "square", values = DIGITS }, function(place, digit)
  local square = place:find("square")
  square.digit = square.digit == digit and 0 or digit
end)

on("choose", { onto = "square", values = DIGITS, note = true }, function(place, digit)
  local square = place:find("square")
  if square.digit == 0 then
    square.marks = square.marks ~ (1 << digit)
  end
end)

-- Each empty square takes a move, and a digit that is repeated takes at least one more.
local function moves_left()
  local empty, repeats, seen = 0, 0, 0
  for _, square in ipairs(all("numbered")) do
    local digit = square.digit
    if digit == 0 then
      empty = empty + 1
    else
      -- `seen` has four bits for each row, each column and each block.
      local x, y = square.x, square.y
      local groups = 1 << 4 * y | 1 << 16 + 4 * x | 1 << 32 + 4 * (y // 2 * 2 + x // 2)
      local bits = groups << digit - 1
      repeats = seen & bits ~= 0 and 1 or repeats
      seen = seen | bits
    end
  end
  return empty + repeats
end

objective("filled", { test = function() return moves_left() == 0 end })
estimate(moves_left)
