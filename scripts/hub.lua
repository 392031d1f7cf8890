-- A map to walk on. An entrance leads to a level, and a barrier stands until a level is open.
mod("hub", { needs = { "sokoban" } })

-- A hub is never won.
objective("hub", {
  test = function()
    return false
  end,
})

kind("entrance", {
  fields = { level = "", label = "", color = "#f3d58a" },
  ---@param door Thing
  look = function(door)
    local solved = door.level ~= "" and is_solved(door.level)
    local open = door.level == "" or is_open(door.level)
    local color = open and door.color or "#7c86a8"
    return {
      { shape = "circle", color = "#00000050", size = 0.88, y = 0.04 },
      { shape = "circle", color = color, size = 0.88 },
      { shape = "circle", color = solved and color or "#171c33", size = 0.72 },
      solved and { shape = "star", color = "#171c33", size = 0.52 }
        or not open and { shape = "tile", color = color, size = { 0.4, 0.1 } }
        or door.label == "" and { shape = "circle", color = color, size = 0.24 }
        or { text = tostring(door.label), color = color, size = { 0.46, 0.34 } },
    }
  end,
})

local BARS = {
  { shape = "square", color = "#00000050", size = { 0.96, 0.62 }, y = 0.08 },
  { shape = "tile", color = "#7c86a8", size = { 0.96, 0.1 }, y = -0.14 },
  { shape = "tile", color = "#7c86a8", size = { 0.96, 0.1 }, y = 0.16 },
  { shape = "square", color = "#b4bddb", size = { 0.14, 0.76 }, x = -0.3 },
  { shape = "square", color = "#b4bddb", size = { 0.14, 0.76 } },
  { shape = "square", color = "#b4bddb", size = { 0.14, 0.76 }, x = 0.3 },
}

kind("barrier", { traits = "solid", fields = { level = "", text = "" }, look = BARS })

kind("sign", {
  traits = "solid",
  fields = { text = "" },
  look = {
    { shape = "tile", color = "#9c6236", size = { 0.12, 0.5 }, y = 0.2 },
    { shape = "square", color = "#9c6236", size = { 0.76, 0.5 }, y = -0.1 },
    { shape = "square", color = "#e8aa64", size = { 0.76, 0.46 }, y = -0.15 },
    { shape = "tile", color = "#9c6236", size = { 0.5, 0.05 }, y = -0.22 },
    { shape = "tile", color = "#9c6236", size = { 0.34, 0.05 }, y = -0.09, x = -0.08 },
  },
})

on("start", function()
  for _, barrier in ipairs(all("barrier")) do
    if barrier.level ~= "" and is_open(barrier.level) then
      barrier:remove()
    end
  end
end)

-- A solved level can be walked over. The action key enters it again.
on("moved", { thing = "player", onto = "entrance" }, function(move)
  local level = move.to:find("entrance").level
  if level ~= "" and not is_solved(level) then
    enter(level)
  end
end)

on("action", function()
  local door = find("player").cell:find("entrance")
  if door and door.level ~= "" then
    enter(door.level)
  end
end)

on("blocked", { thing = "player" }, function(move)
  local post = move.to and move.to:find({ "sign", "barrier" })
  if post and post.text ~= "" then
    message(post.text)
  elseif post and post.kind == "barrier" and post.level ~= "" then
    -- The level is locked, so the window says what opens it.
    enter(post.level)
  end
end)
