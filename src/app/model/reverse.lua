-- Reverse play. You pull the box that is behind you, unless you have let go, and you push nothing.
mod("reverse", { needs = "sokoban" })

extend("controlled", { without = "pushes" })

kind("home", { layer = -1, look = { shape = "circle", color = "#fbf6e0", size = 0.9, stroke = 0.06 } })

objective("home", { cover = "home", with = "player" })

decorate("box", function()
  local handle = { shape = "square", color = "#fbf6e0", size = 0.9, stroke = 0.05, dashed = true }
  return not vars.has_let_go and handle
end)

on("action", { free = true }, function()
  vars.has_let_go = not vars.has_let_go or nil
end)

---@param move Move
on("try", { thing = "player" }, function(move)
  local behind = move.from:neighbor(move.start.back)
  local box = not vars.has_let_go and move.cause == "go" and behind and behind:find("box")
  if box then
    move:want(box, move.start)
  end
end)

on("moved", { thing = "box" }, function()
  vars.has_pulled = true
end)

-- A solution may end anywhere, so the player may begin anywhere.
---@param move Move
on("blocked", { thing = "player", by = "box" }, function(move)
  local landing = move.to
  while landing and landing:has("box") do
    landing = landing:neighbor(move.dir)
  end
  if landing and not vars.has_pulled and not landing:has("outside") then
    move.thing:teleport(landing)
  end
end)
