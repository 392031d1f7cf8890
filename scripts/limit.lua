-- A move limit. The level is lost unless it is won by the last move allowed.
local options = mod("limit", {
  options = { moves = { default = 50, about = "How many moves the player has." } },
})

---@return integer
local function moves_left()
  return options.moves - (vars.moves_made or 0)
end

on("validate", function()
  if options.moves < 1 then
    return "the move limit is " .. options.moves, "set the option limit.moves to 1 or more"
  end
end)

-- It comes last, so that whatever other mods do after the move can still win the level.
on("after", { priority = -1000 }, function()
  vars.moves_made = (vars.moves_made or 0) + 1
  if moves_left() <= 0 and not solved() then
    lose("Out of moves")
  end
end)

counter("Moves left", moves_left)
