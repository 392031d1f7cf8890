-- Gravity. Boxes fall until something holds them up. What would fall round and round for ever floats.
local options = mod("gravity", {
  options = {
    falls = { default = { "cargo" }, about = "The kinds or traits that fall." },
    towards = { default = DOWN, about = "The direction in which they fall." },
  },
})

trait("cargo")

decorate("floor", { shape = "triangle", color = "#aab4dc47", size = { 0.14, 0.2 }, dir = options.towards })

-- One name is looked up faster than a list.
local FALLS, TOWARDS = #options.falls == 1 and options.falls[1] or options.falls, options.towards

on("rest", function()
  fall(FALLS, TOWARDS)
end)
