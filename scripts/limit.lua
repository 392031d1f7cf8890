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

on("after", function()
  vars.moves_made = (vars.moves_made or 0) + 1
end)

on("lose", function()
  return moves_left() <= 0 and not solved() and "Out of moves"
end)

counter("Moves left", moves_left)
