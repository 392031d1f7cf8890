-- A crab pushes only sideways. Runnels of water carry a pearl up and down the beach.
mod("crab", { needs = { "sokoban", "conveyors" } })

local THINGS = sheet("art/things.png", 16)
local PEARL = { image = THINGS, tile = 2 }
local SPARKLE = { image = THINGS, tile = 4, idle = { { seconds = 0.7 }, false } }

extend("player", { look = { image = THINGS, tile = 0, walk = { 1, 0 } } })

extend("goal", { look = { image = THINGS, tile = 3 } })

extend("box", {
  ---@param pearl Thing
  look = function(pearl)
    return pearl.cell:find("goal") and { PEARL, SPARKLE } or PEARL
  end,
})

extend("conveyor", {
  ---@param runnel Thing
  look = function(runnel)
    return {
      { shape = "tile", color = "#62cbd4" },
      {
        sprite = "...##... ..####.. .##..##. ##....##",
        color = "#e9fbff",
        size = { 0.5, 0.25 },
        dir = runnel.dir,
        idle = { { y = 0.12 }, {}, { y = -0.12 } },
        seconds = 0.25,
      },
    }
  end,
})

on("try", { thing = "box" }, function(move)
  if move.cause == "push" and (move.dir == UP or move.dir == DOWN) then
    move:veto()
  end
end)

on("blocked", { thing = "player", by = "box" }, function(move)
  if move.dir == UP or move.dir == DOWN then
    message("A crab pushes only sideways.")
  end
end)

-- A restart comes back to the last pearl that was brought home.
on("moved", { thing = "box", onto = "goal" }, function()
  checkpoint()
  sound("pickup", 4)
end)

-- A shore bird greets each level.
sound_on("start", "bird", 2)
