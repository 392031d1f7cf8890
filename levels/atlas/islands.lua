-- The picture of each world's island, round its entrance at 0, 0.
local draw = require("atlas.draw")
local oval, box, bar, peak, star, bowl = draw.oval, draw.box, draw.bar, draw.peak, draw.star, draw.bowl
local polygon, line, sparkle, mix = draw.polygon, draw.line, draw.sparkle, draw.mix

local NIGHT, WHITE, SHADOW = "#141833", "#ffffff", "#10152c38"
local WOOD, DARK_WOOD, GOLD = "#e8aa64", "#9c6236", "#ffd772"

---Floating ground, with a slab of soil and rock below it.
---@param top string
---@param rock string
---@param seed number Varies the outline.
---@param x number?
---@param radius number? Half its width.
---@return Marks
local function ground(top, rock, seed, x, radius)
  x, radius = x or 0, radius or 2.15
  local function slab(color, y, scale)
    return draw.radial(color, x, y, 72, function(angle)
      local cos, sin = math.cos(angle), math.sin(angle)
      local reach = scale * (math.abs(cos) ^ 3.1 + math.abs(sin) ^ 3.1) ^ (-1 / 3.1)
      reach = reach * (1 + 0.025 * math.sin(5 * angle + seed) + 0.018 * math.sin(8 * angle + 2 * seed))
      return radius * reach * cos, 1.36 * reach * sin
    end)
  end
  local crags = {}
  for at, across in ipairs({ -0.66, 0.64, -0.32, 0.35, 0 }) do
    local middle, tip = x + across * radius, 2.58 - 0.7 * math.abs(across) + 0.12 * math.sin(seed * at)
    local tip_x = middle - across * 0.2
    crags[at] = {
      polygon(mix(rock, NIGHT, 0.45), middle - 0.66, 1.3, middle + 0.66, 1.3, tip_x + 0.14, tip - 0.1, tip_x,
        tip),
      polygon(mix(rock, NIGHT, 0.22), middle - 0.66, 1.3, middle + 0.1, 1.3, tip_x, tip, tip_x - 0.16,
        tip - 0.16),
    }
  end
  return {
    crags,
    slab(rock, 0.56, 0.98),
    slab(mix(top, NIGHT, 0.3), 0.27, 1.035),
    slab(mix(top, WHITE, 0.22), 0.2, 1),
    slab(top, 0.22, 0.96),
  }
end

-- Each of these things stands on the point x, y.

---@return Marks
local function crate(x, y, size)
  return {
    box(DARK_WOOD, x, y - size / 2, size),
    box(WOOD, x, y - size * 0.56, size, size * 0.88),
    box("#bd7d45", x, y - size * 0.56, size * 0.64, size * 0.54, size * 0.08),
  }
end

---@return Marks
local function tuft(color, x, y)
  return polygon(color, x - 0.12, y, x - 0.16, y - 0.16, x - 0.04, y - 0.07, x, y - 0.24, x + 0.05, y - 0.07,
    x + 0.16, y - 0.16, x + 0.12, y)
end

---@return Marks
local function crystal(color, x, y, height)
  local half, shoulder = height * 0.2, y - height * 0.7
  return {
    polygon(mix(color, "#2b5fa8", 0.4), x - half * 0.7, y, x - half, shoulder, x, y - height, x + half,
      shoulder,
      x + half * 0.7, y),
    polygon(color, x - half * 0.7, y, x - half, shoulder, x, y - height, x + half * 0.1, y),
  }
end

---@return Marks
local function apple(x, y, size)
  return { oval("#ef5350", x, y, size), oval("#ffb3a8", x - size * 0.17, y - size * 0.17, size * 0.26) }
end

---@return Marks
local function apple_tree(x, y, size)
  local crown = y - size * 0.85
  return {
    oval(SHADOW, x, y, size * 0.8, size * 0.24),
    bar("#7a4a2b", x, y - size * 0.25, size * 0.16, size * 0.5),
    oval("#25663a", x, crown, size * 1.1, size),
    oval("#3f9450", x - size * 0.05, crown - size * 0.08, size * 0.94, size * 0.8),
    apple(x - size * 0.25, crown, size * 0.2),
    apple(x + size * 0.08, crown - size * 0.24, size * 0.2),
    apple(x + size * 0.25, crown + size * 0.14, size * 0.2),
  }
end

---@return Marks
local function fir(x, y, size)
  return {
    bar("#5a3c2b", x, y - size * 0.1, size * 0.12, size * 0.2),
    peak("#24605c", x, y - size * 0.42, size * 0.72, size * 0.6),
    peak("#31807a", x, y - size * 0.68, size * 0.54, size * 0.5),
    peak(WHITE, x, y - size * 0.84, size * 0.28, size * 0.26),
  }
end

---@return Marks
local function bush(x, y, flower)
  return {
    oval("#1c5a50", x, y - 0.14, 0.58, 0.42),
    oval("#2a7d68", x - 0.03, y - 0.2, 0.46, 0.3),
    oval(flower, x - 0.11, y - 0.2, 0.11),
    oval(flower, x + 0.12, y - 0.14, 0.11),
  }
end

---@return Marks
local function portal(color, x, y)
  return {
    oval(color .. "38", x, y - 0.8, 1.3, 1.85),
    box("#7f9aa3", x, y - 0.04, 0.9, 0.22),
    oval(color, x, y - 0.8, 1, 1.55),
    oval(NIGHT, x, y - 0.8, 0.76, 1.3),
    oval(color .. "90", x, y - 0.8, 0.52, 0.98, 0.05),
    oval(color .. "60", x, y - 0.8, 0.26, 0.56, 0.05),
  }
end

---The moon's likeness.
---@return Marks
local function ghost(opacity, x, y)
  return {
    oval("#d5f4ff" .. opacity, x, y - 0.3, 0.6),
    oval(NIGHT .. opacity, x - 0.11, y - 0.34, 0.07, 0.11),
    oval(NIGHT .. opacity, x + 0.11, y - 0.34, 0.07, 0.11),
  }
end

---@return Marks
local function gear(color, x, y, size)
  return {
    draw.radial(color, x, y, 32, function(angle, corner)
      local reach = size * (corner % 4 < 2 and 0.5 or 0.37)
      return reach * math.cos(angle), reach * math.sin(angle)
    end),
    oval(mix(color, NIGHT, 0.6), x, y, size * 0.3),
  }
end

---@return Marks
local function tent(color, x, y, size)
  local half, eaves, top = size / 2, y - size * 0.4, y - size * 0.88
  return {
    bar("#fbf0dc", x, y - size * 0.2, size * 0.86, size * 0.42),
    peak(NIGHT, x, y - size * 0.17, size * 0.3, size * 0.36),
    line("#fbf0dc", 0.04, x, top, x, top - 0.3),
    polygon(GOLD, x, top - 0.32, x + 0.3, top - 0.22, x, top - 0.12),
    polygon(color, x - half, eaves, x, top, x + half, eaves),
    polygon("#fbf0dc", x - half * 0.6, eaves, x, top, x - half * 0.2, eaves),
    polygon("#fbf0dc", x + half * 0.6, eaves, x, top, x + half * 0.2, eaves),
  }
end

---@return Marks
local function crater(x, y, size)
  return { oval("#b5b3c4", x, y, size, size * 0.8),
    oval("#d3d0d2", x + size * 0.06, y + size * 0.08, size * 0.8, size * 0.6) }
end

---@type table<string, fun(): Marks>
local islands = {}

function islands.pushing()
  return {
    ground("#6aa86a", "#8a6446", 1, 0.8, 2.5),
    oval(SHADOW, -0.4, -0.62, 2.1, 0.36),
    crate(-0.85, -0.6, 0.72), crate(-0.1, -0.66, 0.72), crate(-0.5, -1.32, 0.72),
    crate(-1.1, 0.35, 0.56),
    oval("#f3d58a", 1.02, 0.1, 0.62, 0.44, 0.06), star("#f3d58a", 1.02, 0.09, 0.3, 0.24),
    crate(1.02, -0.42, 0.6),
    tuft("#3f7f4c", 2.75, 0.1), tuft("#3f7f4c", 2.6, -0.45), tuft("#3f7f4c", 0.5, -0.7),
  }
end

function islands.ice()
  return {
    ground("#a5dff2", "#4f8fc0", 2.6, 0.35, 2.3),
    line("#ffffffb0", 0.07, -1.6, 0.5, -1.1, 0.1), line("#ffffffb0", 0.05, -1.25, 0.52, -0.95, 0.28),
    crystal("#d9f7ff", -1.35, -0.3, 0.9), crystal("#d9f7ff", 0.45, -0.62, 1.15),
    crystal("#f2fdff", -0.2, -0.58, 1.7), crystal("#bdeeff", -0.78, -0.5, 1.2),
    polygon("#ffffff90", 0.6, 0.3, 1.05, 0.26, 1.05, 0.34),
    polygon("#ffffff90", 0.55, 0.08, 1.05, 0.04, 1.05, 0.12),
    crate(1.25, 0.42, 0.52),
    crystal("#d9f7ff", 1.05, -0.5, 0.6),
    sparkle(WHITE, 0.2, -1.9, 0.36),
  }
end

function islands.edible()
  return {
    ground("#8dbb58", "#86583a", 3),
    apple_tree(0.05, -0.62, 1.25), apple_tree(-1.25, -0.2, 1.15), apple_tree(1.3, -0.05, 1.15),
    apple(1.15, 0.85, 0.46), oval("#8dbb58", 1.38, 0.76, 0.24), line("#7a4a2b", 0.05, 1.15, 0.66, 1.19, 0.52),
    apple(-1.05, 0.3, 0.22), apple(0.78, 0.45, 0.2), tuft("#5b8f3f", 1.7, 0.6),
  }
end

-- A lake with no bank, which pours over the edge and takes a crate with it.
function islands.borderless()
  return {
    ground("#a487cf", "#5d4688", 4),
    oval("#6fc3ee", -0.95, 0.3, 1.9, 1.7), oval("#6fc3ee", 0.1, -0.55, 2.9, 0.9),
    polygon("#6fc3ee", -1.6, 0.7, -0.6, 0.7, -0.62, 2.3, -1.55, 2.1),
    polygon("#6fc3ee70", -1.55, 2.1, -0.62, 2.3, -0.66, 2.7, -1.5, 2.6),
    line("#d9f7ff", 0.06, -1.35, 1.3, -1.35, 2.3), line("#d9f7ff", 0.06, -0.82, 1.5, -0.82, 2.5),
    crate(-1.1, 1.75, 0.44),
    bowl("#d9f7ff", -1.25, 0.45, 0.4, 0.14, 0.04), bowl("#d9f7ff", 1, -0.6, 0.4, 0.14, 0.04),
    box(DARK_WOOD, -0.55, -0.62, 1.3, 0.24), box(WOOD, -0.55, -0.68, 1.3, 0.16),
    line(DARK_WOOD, 0.07, -0.6, -0.7, -0.6, -2.05),
    polygon("#ffb0c8", -0.52, -2, 0.25, -0.88, -0.52, -0.88),
    polygon("#fbf0dc", -0.68, -1.7, -1.15, -0.88, -0.68, -0.88),
    tuft("#7659a8", 1.4, 0.3), tuft("#7659a8", 1, 0.45),
  }
end

function islands.tilt()
  return {
    ground("#d1aa68", "#8a6238", 5, 0.4, 2.4),
    oval(SHADOW, 0, -0.6, 1.3, 0.3), peak("#7a5a3a", 0, -0.98, 0.9, 0.8),
    line(DARK_WOOD, 0.2, -1.7, -0.86, 1.6, -1.86), line("#f7dfae", 0.1, -1.71, -0.92, 1.58, -1.92),
    oval(GOLD, 0, -1.36, 0.2),
    oval("#ef6a5e", -1.35, -1.36, 0.6), oval("#ffc0b5", -1.45, -1.46, 0.16),
    oval("#5aa9ef", -0.72, -1.49, 0.48), oval("#c9e6ff", -0.8, -1.57, 0.13),
    oval("#86e0b5", 0.95, -1.96, 0.42), oval("#e0fff0", 0.88, -2.03, 0.11),
    oval("#5c4228", -1.25, 0.15, 0.6, 0.36), oval(SHADOW, 1.15, 0.28, 0.44, 0.16),
    oval("#fbf0dc", 1.15, 0.08, 0.42),
  }
end

function islands.portals()
  return {
    ground("#4ba58e", "#38626a", 6.4, 0.35, 2.3),
    portal("#5fe3ff", -1.15, -0.1), portal("#ffab5e", 1.05, -0.25),
    crate(-1.08, -0.5, 0.4), crate(0.98, -0.9, 0.4),
    bush(-0.05, -0.68, "#ffb0c8"), bush(-1.6, 0.5, "#fff27a"), bush(1.1, 0.48, "#ffb0c8"),
  }
end

function islands.lasers()
  return {
    ground("#84688f", "#4f3a5c", 7),
    line("#ff4d7150", 0.22, -1.1, -1.62, 1.35, -1.62, 1.35, 0.75),
    line("#ff8fa5", 0.07, -1.1, -1.62, 1.35, -1.62, 1.35, 0.75),
    oval(SHADOW, -1.15, 0.3, 1.1, 0.3),
    polygon("#fbf0dc", -1.58, 0.3, -1.4, -1.35, -0.9, -1.35, -0.72, 0.3),
    polygon("#e5506e", -1.55, 0, -1.51, -0.35, -0.79, -0.35, -0.75, 0),
    polygon("#e5506e", -1.47, -0.7, -1.44, -1.02, -0.86, -1.02, -0.83, -0.7),
    oval("#ff9db050", -1.15, -1.62, 0.95), bar("#fff2b0", -1.15, -1.6, 0.38, 0.42),
    box("#4f3a5c", -1.15, -1.36, 0.74, 0.12), peak("#e5506e", -1.15, -1.97, 0.66, 0.36),
    line("#b4bddb", 0.07, 1.6, -1.42, 1.6, -0.4), line("#d9f7ff", 0.13, 1.1, -1.93, 1.68, -1.35),
    crystal("#ffd0da", 1.35, 1.05, 0.62), sparkle(WHITE, 1.35, 0.48, 0.4),
    crystal("#c9a3e0", 0.3, -0.68, 0.55), crystal("#c9a3e0", -1.2, 1.1, 0.45),
  }
end

function islands.gravity()
  return {
    ground("#c47f5c", "#7a4434", 8),
    oval(SHADOW, -0.1, -0.58, 1.4, 0.28),
    polygon("#d9f0ffa0", -0.55, -2.1, 0.35, -2.1, 0.3, -1.75, -0.04, -1.38, 0.3, -1, 0.35, -0.66, -0.55,
      -0.66, -0.5, -1,
      -0.16, -1.38, -0.5, -1.75),
    polygon(GOLD, -0.44, -1.78, 0.24, -1.78, -0.1, -1.38), line(GOLD, 0.04, -0.1, -1.4, -0.1, -0.8),
    peak(GOLD, -0.1, -0.85, 0.8, 0.36), box("#6b3b28", -0.1, -2.14, 1.15, 0.16),
    box("#6b3b28", -0.1, -0.64, 1.15, 0.16),
    crate(-1.35, 0.5, 0.56), crate(-1.35, -0.04, 0.56), crate(-1.35, -0.95, 0.56),
    line("#ffe6d0", 0.05, -1.5, -1.6, -1.5, -1.9), line("#ffe6d0", 0.05, -1.2, -1.6, -1.2, -2),
    oval("#8f5640", 1.2, -0.55, 0.6, 0.42), oval("#a96a4e", 1.22, -0.85, 0.44, 0.3),
    oval("#e0a884", 1.2, -1.05, 0.28, 0.2),
    tuft("#8f5640", 0.3, 1.1), tuft("#8f5640", -0.7, 1.2),
  }
end

function islands.echo()
  return {
    ground("#5579cf", "#33447f", 9, 0.2, 2),
    oval("#8fe3ff40", 0, 0.1, 3.3, 2.2, 0.06), oval("#8fe3ff80", 0, 0.05, 2.3, 1.55, 0.06),
    oval("#8fe3ffc0", 0, 0, 1.5, 1.15, 0.06),
    line("#b4bddb", 0.12, -0.6, -0.7, -0.6, -2, 0.6, -2, 0.6, -0.7), box("#d5dcf2", 0, -2.02, 1.55, 0.17),
    oval("#c99a3c", 0, -1.1, 0.18), oval(GOLD, 0, -1.62, 0.5, 0.6),
    polygon(GOLD, -0.25, -1.62, 0.25, -1.62, 0.38, -1.16, -0.38, -1.16),
    ghost("50", 1.5, -0.15), ghost("90", 1.35, 0.55), ghost("e0", 0.85, 1.2),
  }
end

function islands.snow()
  return {
    ground("#e6f0fa", "#6d86a8", 10, -0.15, 2.05),
    fir(1.2, -0.5, 1.3), fir(0.3, -0.7, 1.5),
    oval(SHADOW, -1.15, 0.2, 1.1, 0.28),
    oval("#9db4d6", -1.15, -0.2, 1), oval(WHITE, -1.18, -0.25, 0.9),
    oval("#9db4d6", -1.15, -0.85, 0.76), oval(WHITE, -1.17, -0.89, 0.68),
    oval("#9db4d6", -1.15, -1.38, 0.58), oval(WHITE, -1.16, -1.41, 0.52),
    box("#e5506e", -1.15, -1.13, 0.54, 0.11), bar("#3a4166", -1.15, -1.78, 0.34, 0.3),
    box("#3a4166", -1.15, -1.63, 0.56, 0.08),
    oval(NIGHT, -1.24, -1.45, 0.07), oval(NIGHT, -1.04, -1.45, 0.07),
    polygon("#ff9a4d", -1.13, -1.4, -0.82, -1.33, -1.13, -1.3),
    box("#bfd0e8", 0, 1.05, 1.5, 0.22), oval("#9db4d6", 0.85, 0.92, 0.56), oval(WHITE, 0.83, 0.88, 0.49),
  }
end

function islands.moon()
  return {
    oval("#fbf6e014", 0, -0.1, 4.4), oval("#fbf6e01c", 0, -0.1, 3.9),
    oval("#a9abc8", 0, -0.1, 3.4), oval("#ebe7d8", -0.1, -0.2, 3.16),
    crater(-0.85, -0.8, 0.7), crater(0.55, -1.1, 0.5), crater(1, -0.2, 0.4), crater(-0.95, 0.35, 0.4),
    crater(-0.2, -1.35, 0.26),
  }
end

function islands.starlines()
  local marks = {
    ground("#5d5a9e", "#35305a", 13, -0.1, 2),
    line("#7fb4ff59", 0.34, -1.35, 0.1, -1.35, -1.7, 1.3, -1.7, 1.3, -0.3),
    line("#cfe9ff", 0.06, -1.35, 0.1, -1.35, -1.7, 1.3, -1.7, 1.3, -0.3),
    ghost("ff", 0, -1.5),
  }
  for _, at in ipairs({ { -1.35, 0.1 }, { -1.35, -1.7 }, { 1.3, -1.7 }, { 1.3, -0.3 } }) do
    local x, y = table.unpack(at)
    marks[#marks + 1] = { star(NIGHT, x, y + 0.02, 0.86), star(GOLD, x, y, 0.72), star(WHITE, x, y, 0.3) }
  end
  return marks
end

function islands.workshop()
  local marks = {
    ground("#8b8d9c", "#55566a", 11, -0.4, 2.4),
    gear("#f0b35e", -0.75, -1.3, 1.3), gear("#c3c9dd", 0.25, -1.55, 0.9),
    bar("#6a4a44", 1.5, -1.4, 0.26, 0.7), oval("#c3c9dd90", 1.6, -1.95, 0.34, 0.26),
    bar("#b5684e", 1.25, -0.35, 1, 0.9), peak("#5c3a3a", 1.25, -1.1, 1.3, 0.65),
    box("#fff2b0", 1.25, -0.4, 0.4, 0.36),
    box("#2c2f45", -0.5, -0.72, 2.3, 0.32),
  }
  for x = -1.45, 0.5, 0.38 do
    marks[#marks + 1] = polygon(GOLD, x - 0.06, -0.82, x + 0.1, -0.72, x - 0.06, -0.62)
  end
  return { marks, crate(-1.35, -0.86, 0.42), gear("#c3c9dd", -1.1, 0.12, 0.5) }
end

function islands.tour()
  local marks = {
    ground("#8478c4", "#4d4486", 12),
    tent("#ef6a5e", 0, -0.58, 1.6), tent("#5aa9ef", 1.35, 0.3, 1), tent("#7fb83f", -1.35, -0.45, 0.85),
  }
  for at, color in ipairs({ "#ffb0c8", "#c4e86b", GOLD, "#8fe3ff" }) do
    local x, y = at * 0.5 - 1.1, 0.85 + at % 2 * 0.18
    marks[#marks + 1] = star(color, x, y, 0.3)
  end
  return marks
end

return islands
