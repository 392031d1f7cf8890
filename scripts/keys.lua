-- Keys and doors. Walk over a key (k) to take it, and into a door (D) to spend one and pass.
local options = mod("keys", {
  options = {
    carriers = { default = { "controlled" }, about = "The kinds or traits that take and use keys." },
    start = { default = 0, about = "How many keys are in hand at the start." },
  },
})

kind("key", { glyph = "k", layer = 2, look = {
  { shape = "circle", color = "#ffd772", size = 0.32, x = -0.19, stroke = 0.09 },
  { shape = "square", color = "#ffd772", size = { 0.44, 0.09 }, x = 0.15 },
  { shape = "square", color = "#ffd772", size = { 0.08, 0.2 }, x = 0.18, y = 0.07 },
  { shape = "square", color = "#ffd772", size = { 0.08, 0.24 }, x = 0.33, y = 0.08 },
} })

kind("door", { glyph = "D", traits = "solid", look = {
  { shape = "square", color = "#5e4530", size = 0.94 },
  { shape = "square", color = "#ffd772", size = 0.82, stroke = 0.05 },
  { shape = "circle", color = "#ffd772", size = 0.24, y = -0.1 },
  { shape = "triangle", color = "#ffd772", size = { 0.24, 0.36 }, y = 0.06 },
} })

local function in_hand()
  return options.start + (vars.keys_gained or 0)
end

---@param move Move
on("moved", { thing = options.carriers, onto = "key" }, function(move)
  for _, key in ipairs(move.to:all("key")) do
    key:remove()
    vars.keys_gained = (vars.keys_gained or 0) + 1
  end
  sound("eat")
end)

---@param move Move
on("blocked", { thing = options.carriers, by = "door" }, function(move)
  turn.knocks = turn.knocks or {}
  table.insert(turn.knocks, { door = move.by, carrier = move.thing, dir = move.start })
end)

-- Doors that are tried in one turn open together or not at all, so that no carrier is favoured.
on("rest", function()
  local knocks, doors, needed = turn.knocks or {}, {}, 0
  turn.knocks = nil
  for _, knock in ipairs(knocks) do
    needed = needed + (doors[knock.door] and 0 or 1)
    doors[knock.door] = true
  end
  if needed > 0 and needed <= in_hand() then
    vars.keys_gained = (vars.keys_gained or 0) - needed
    sound("unlock")
    for _, knock in ipairs(knocks) do
      knock.door:remove()
      knock.carrier:go(knock.dir)
    end
  end
end)

counter("Keys", function()
  return (vars.keys_gained or count("key") + count("door") > 0) and in_hand() or nil
end)
