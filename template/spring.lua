-- Springs. What lands on one jumps two cells on, and each spring wears out. Action kicks boxes.

-- The comment above is what `gridmoon mods` shows. Keep `gridmoon levels.toml` open while you
-- edit: each save replays your moves under the new rules.

-- A mod gives its name, the mods that it builds on, and the options that a level can set.
local options = mod("spring", {
  needs = "sokoban",
  options = { bounces = { default = 2, about = "How often a spring works before it breaks." } },
})

-- A rule shows cells in a line, before and after. Here Action kicks each box in line with the player.
-- Change the `>` to `<`, or add a rule of your own, such as "[ < player | box ] -> [ < player | < box ]".
rule("[ action player | ... | box ] -> [ action player | ... | > box ]")

-- A kind is a sort of thing. Its glyph puts it on a map, and its look is a list of shapes.
kind("spring", {
  glyph = "&",
  layer = -1, -- below boxes and the player
  fields = { left = options.bounces }, -- each spring has its own copy
  look = {
    { shape = "circle", color = "#ff9ec4", size = 0.7, stroke = 0.07 },
    { shape = "circle", color = "#ff9ec4", size = 0.3 },
  },
})

-- A hook is Lua that runs when something happens. The filter picks the moves: a solid thing onto a spring.
on("moved", { thing = "solid", onto = "spring" }, function(move)
  local landing = move.to:neighbor(move.dir, 2) -- try 3, or move.dir.left
  if landing then
    jump(move.thing, landing) -- it arrives like any move: on ice, in a hole or on a portal
  end
end)

-- A jump fails if something solid is where it would land, so only those that happen wear a spring.
on("moved", { off = "spring" }, function(move)
  if move.cause == "jump" then
    -- Keep what changes in a thing's fields or in `vars`, never in a Lua variable: then undo works.
    vars.bounces = (vars.bounces or 0) + 1
    for _, spring in ipairs(move.from:all("spring")) do
      spring.left = spring.left - 1
      if spring.left <= 0 then
        spring:remove()
      end
    end
  end
end)

-- A counter shows in the panel beside the board.
counter("Bounces", function()
  return vars.bounces or 0
end)
