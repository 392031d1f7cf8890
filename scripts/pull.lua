-- Pulling. The player drags along the box that is right behind, whenever it can follow.
local options = mod("pull", {
  options = {
    pulls = { default = { "pushable" }, about = "The kinds or traits that can be pulled." },
    push = { default = true, about = "Whether the player can still push." },
  },
})

if not options.push then
  extend("controlled", { without = "pushes" })
end

local HANDLES = {}
for i, dir in ipairs(DIRS) do
  HANDLES[i] = { shape = "circle", color = "#fbf6e0", size = 0.14, y = -0.41, stroke = 0.04, dir = dir }
end
decorate(options.pulls, HANDLES)

---@param move Move
on("try", { thing = "controlled", cause = "go" }, function(move)
  local behind, away = move.from:step(move.start.back)
  local load = behind and behind:find(options.pulls)
  if load then
    move:want(load, away.back)
  end
end)
