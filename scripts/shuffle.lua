-- A random start. Things change places, by the level's seed, before the first move.
local options = mod("shuffle", {
  options = { shuffles = { default = "cargo", about = "The kind or trait that is shuffled." } },
})

trait("cargo")

-- A draw that is already won is drawn again, but some levels are won however they lie.
local DRAWS = 100

on("start", function()
  local things = all(options.shuffles)
  for _ = 1, DRAWS do
    for last = #things, 2, -1 do
      things[last]:swap(things[math.random(last)])
    end
    if not solved() then
      return
    end
  end
end)
