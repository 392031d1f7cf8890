-- Geese (G) cannot be pushed. Action claps, and each goose in your row or column that hears it steps away.
-- A gosling (g) follows the bird that walks off from beside it. Bring a bird to every nest.
local options = mod("patterns", {
  needs = "sokoban",
  options = { earshot = { default = 2, about = "From how many cells away a goose hears a clap." } },
})

trait("bird")

---@param color string
---@param size number
---@return Look
local function bird(color, size)
  local function oval(paint, width, height, x, y)
    local sides = { width * size, height * size }
    return { shape = "circle", color = paint, size = sides, x = x * size, y = y * size }
  end
  return {
    oval(color, 0.74, 0.5, -0.06, 0.18),
    oval(color, 0.2, 0.56, 0.16, -0.04),
    oval("#ff9a3c", 0.26, 0.1, 0.32, -0.25),
    oval(color, 0.28, 0.28, 0.16, -0.28),
    oval("#10152c", 0.07, 0.07, 0.19, -0.3),
  }
end

kind("goose", { glyph = "G", traits = { "solid", "cargo", "bird" }, look = bird("#fff", 1) })
kind("gosling", { glyph = "g", traits = { "solid", "cargo", "bird" }, look = bird("#ffd84d", 0.7) })

extend("goal", { look = {
  { shape = "circle", color = "#5c3d1e", size = 0.84 },
  { shape = "circle", color = "#d9a85c", size = 0.84, stroke = 0.12, dashed = true },
} })

rule("[ action player | ... | goose ] -> [ action player | ... | > goose ]", {
  ---@param player Thing
  ---@param goose Thing
  when = function(player, goose)
    return math.abs(goose.x - player.x) + math.abs(goose.y - player.y) <= options.earshot
  end,
})

-- The rule repeats, so a whole line of goslings follows.
rule("[ < bird | stationary gosling ] -> [ < bird | < gosling ]")

rule("[ action player ] -> sfx0")
sound_on("sfx0", "bird", 5)
