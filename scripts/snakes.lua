-- Snakes under gravity. A head (S, T) leads its coils (s, t), and a snake falls unless a part is held up.
-- Fruit (f) bears a snake until it is eaten, and adds a coil. Eat it all, then lead each to the burrow (E).
local options = mod("snakes", {
  needs = "gravity",
  options = { grows = { default = true, about = "Whether fruit makes a snake longer." } },
})

local SKINS = { "#6fd08c", "#f2a65a", "#8fb8ff" }

---The snake that a part belongs to, from head to tip, and the part's place in it.
---@param part Thing
---@return Thing[] line, integer place
local function line_of(part)
  local head = part.head or part
  local line = { head, table.unpack(head.tail or {}) }
  for place, other in ipairs(line) do
    if other == part then
      return line, place
    end
  end
  return { part }, 1
end

---@param part Thing
local function skin(part)
  local color, line, place = SKINS[(part.breed - 1) % #SKINS + 1], line_of(part)
  local marks = { { shape = "circle", color = color, size = place == 1 and 0.86 or 0.66 } }
  for _, dir in ipairs(DIRS) do
    local beside = part.cell:step(dir)
    for _, other in pairs({ line[place - 1], line[place + 1] }) do
      if other.cell == beside then
        marks[#marks + 1] = { shape = "tile", color = color, size = { 0.66, 0.5 }, y = -0.25, dir = dir }
      end
    end
  end
  return marks
end

local TRAITS = { "solid", "pushable", "pushes", "cargo" }

kind("snake", { glyph = "S", traits = TRAITS, fields = { breed = 1 }, leads = "tail", look = skin })
kind("coil", { glyph = "s", traits = TRAITS, fields = { breed = 1 }, look = skin })
extend("snake", { traits = "controlled" })
glyph("T", { kind = "snake", breed = 2 })
glyph("t", { kind = "coil", breed = 2 })
selection("snake")

decorate("coil", { shape = "diamond", color = "#10152c40", size = 0.34 })

-- Only the selected snake is awake.
---@param head Thing
decorate("snake", function(head)
  local awake = head == selected()
  local face = { awake and { shape = "triangle", color = "#e8405f", size = 0.2, y = 0.26 } }
  for _, x in ipairs({ -0.16, 0.16 }) do
    face[#face + 1] = awake and { shape = "circle", color = "#fff", size = 0.28, x = x, y = -0.1 }
    face[#face + 1] = { shape = "circle", color = "#10152c", size = awake and { 0.08, 0.2 } or { 0.22, 0.06 },
      x = x, y = -0.1 }
  end
  return face
end)

kind("fruit", { glyph = "f", look = {
  { shape = "circle", color = "#ff6f87", size = 0.66, y = 0.06 },
  { shape = "diamond", color = "#86e0b5", size = { 0.3, 0.2 }, x = 0.1, y = -0.3 },
} })

kind("burrow", { glyph = "E", look = function()
  local open = count("fruit") == 0
  return {
    { shape = "circle", color = open and "#ffe08a" or "#7a6350", size = 0.94 },
    { shape = "circle", color = "#05060d", size = 0.76 },
    not open and { sprite = ".#.#.#.", color = "#7a6350", size = 0.76 },
  }
end })

---@param head Thing
---@param coil Thing
local function append(head, coil)
  local tail = head.tail or {}
  table.insert(tail, coil)
  head.tail, coil.head = tail, head
  join(head, coil)
end

-- A snake is read from its head: on to the next coil of its breed, trying up, right, down and left.
---@param head Thing
---@param tip Thing
local function gather(head, tip)
  for _, dir in ipairs(DIRS) do
    local coil = tip.cell:neighbor(dir):find("coil")
    if coil and coil.breed == head.breed and not coil.head then
      append(head, coil)
      return gather(head, coil)
    end
  end
end

on("start", function()
  for _, head in ipairs(all("snake")) do
    gather(head, head)
  end
  for _, coil in ipairs(all("coil")) do
    if not coil.head then
      warn("the coil at " .. coil.x .. ", " .. coil.y .. " belongs to no snake")
    end
  end
end)

---@param move Move
on("try", { thing = "solid", onto = "fruit" }, function(move)
  if not (move.thing:is("snake") and move.cause == "go") then
    move:veto()
  end
end)

-- The tip's move tells where the new coil goes.
---@param move Move
on("moved", { thing = { "snake", "coil" }, priority = 5 }, function(move)
  local line, place = line_of(move.thing)
  local head = line[1]
  local fruit = place == #line and head.cell:find("fruit")
  if fruit then
    fruit:remove()
    sound("eat")
    local coil = options.grows and spawn("coil", move.from, { breed = head.breed })
    if coil then
      append(head, coil)
    end
  end
end)

---@param move Move
on("moved", { thing = "snake", onto = "burrow" }, function(move)
  if count("fruit") == 0 then
    for _, part in ipairs(parts(move.thing)) do
      part:remove()
    end
    sound("warp")
  end
end)

objective("home", { clear = "snake" })

on("validate", function()
  if count("snake") == 0 or count("burrow") == 0 then
    return "the level needs a snake and a burrow", "put ssS and an E on the map"
  end
end)
